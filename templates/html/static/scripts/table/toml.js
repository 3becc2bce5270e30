// A scene's lines as an encounter file.
"use strict";
/* exported Toml */

const Toml = (() => {
  /** Once control characters and half surrogates are gone, a JSON string is a TOML string. */
  const quoted = (/** @type {string} */ text) => JSON.stringify(text.replace(/[\p{Cc}\p{Cs}]/gu, " "));

  /** @param {Role} role */
  const identity = ({ id, bought }) => [
    `id = ${quoted(id)}`,
    ...(bought.length ? [`escalation = [${bought.map(({ name }) => quoted(name)).join(", ")}]`] : []),
  ];

  /** @param {Line} line */
  const table = (line) => [
    "\n[[npcs]]",
    ...identity(line.who),
    line.count > 1 && `count = ${line.count}`,
    line.group && "group = true",
    line.leader && `leader = ${line.leader.bought.length ? `{ ${identity(line.leader).join(", ")} }` : quoted(line.leader.id)}`,
    line.allegiance !== "adversary" && `allegiance = "${line.allegiance}"`,
    line.commanded && "commanded = true",
    line.reinforcement && "reinforcement = true",
    line.arrives && `arrives = ${quoted(line.arrives)}`,
    line.unexpected && "unexpected = true",
  ];

  return {
    /**
     * @param {Scene} scene
     * @param {string} name
     */
    of(scene, name) {
      const lines = Object.values(scene.lines);
      return `${[
        `name = ${quoted(name)}`,
        'kind = "encounter"',
        lines.some(({ who, leader }) => who.secret || leader?.secret) && "secret = true",
        ...lines.flatMap(table),
        scene.waivers.length && "\n[waive]",
        ...scene.waivers.map(({ rule, reason }) => `${rule} = ${quoted(reason)}`),
      ].filter(Boolean).join("\n")}\n`;
    },
  };
})();
