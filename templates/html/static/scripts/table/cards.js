// The scene as it is drawn: a card for each unit, and a row for each line that is still waiting.
"use strict";
/* exported Cards */

const Cards = {
  /** A longer track is drawn as a bar. */
  PIPS: 20,

  /** @type {(label: string, filled: number, most: number, style?: string) => HTMLElement} */
  track(label, filled, most, style = "") {
    const pips = most > Cards.PIPS
      ? [Page.make("i", { class: "bar", style: `--filled:${(100 * filled) / most}%` })]
      : Array.from({ length: most }, (_, place) => Ui.box("i", place < filled ? "on" : ""));
    return Ui.box("div", `track ${style}`, Ui.box("span", "", `${label} `, Ui.box("b", "", `${filled}/${most}`)), Ui.box("span", "pips", ...pips));
  },

  /** @type {(...figures: [label: string, value: string | number | null | false][]) => HTMLElement} */
  figures: (...figures) => Ui.box("p", "figures", ...figures.flatMap(([label, value]) => (
    value === false ? [] : [Ui.box("span", "", `${label} `, Ui.box("b", "", `${value ?? Ui.say("label.unknown")}`)), " "]
  ))),

  /** @type {(scene: Scene, unit: Unit, sheet: NpcSheet) => Part[]} */
  npc(scene, unit, sheet) {
    const helpers = Groups.assistantCount(scene, unit);
    const attacks = Groups.leader(scene, unit) ? [] : Roles.attacks(Units.role(scene, unit));
    return [
      unit.group && Cards.track(Ui.say("standing"), unit.standing, unit.size, "members"),
      sheet.stress && Cards.track(Ui.say("label.stress"), unit.stress, sheet.stress),
      sheet.harms > 1 && Cards.track(Ui.say("label.harms"), unit.wounds + unit.traumas, sheet.harms, "harms"),
      Cards.figures(
        [Ui.say("label.armor"), sheet.armor],
        [Ui.say("label.courage"), sheet.courage ?? Ui.say("label.not_applicable")],
        [Ui.say("label.wound_threshold"), sheet.wound_threshold !== sheet.trauma_threshold && sheet.wound_threshold],
        [Ui.say("own_threat"), sheet.threat_pool > 0 && unit.pool],
      ),
      attacks.length && Cards.figures(...attacks.map(({ name, damage, rolls: [roll] }) => /** @type {[string, string]} */ (
        [name, `${roll ? `${Ui.say("under", { target: roll.target })} ` : ""}${damage + helpers}[CD]`]
      ))),
      attacks.length && helpers && Ui.box("p", "figures", Ui.say("counts_group", { count: helpers })),
    ];
  },

  /** @type {(unit: Unit, sheet: GruntSheet) => Part[]} */
  grunts(unit, sheet) {
    const ability = Squads.abilityDice(sheet, unit);
    return [
      sheet.size !== null && Cards.track(Ui.say("standing"), unit.standing, unit.size, "members"),
      Cards.figures([Ui.say("label.rating"), sheet.rating ?? false], [Ui.say("label.defense"), sheet.defense], [Ui.say("label.soak"), sheet.soak]),
      ...sheet.skills.map(([name, skill]) => Cards.figures([name, Ui.say("grunts.pool", { ability, skill })])),
      ...sheet.weapons.map((weapon) => Cards.figures(weapon)),
    ];
  },

  /** @type {(unit: Unit, sheet: CohortSheet) => Part[]} */
  cohort(unit, { hp, soak, check_bonus, strong, weak, notice }) {
    const bonus = (/** @type {"strong" | "average" | "weak"} */ grade, /** @type {string[]} */ skills) => /** @type {[string, string | false]} */ ([
      Ui.say(`label.${grade}`),
      [check_bonus && `${check_bonus[grade] < 0 ? "" : "+"}${check_bonus[grade]}`, skills.join(", ")].filter(Boolean).join(" ") || false,
    ]);
    return [
      hp === null ? Ui.box("p", "figures", Ui.say("has_lost", { amount: unit.stress })) : Cards.track(Ui.say("label.hp"), hp - unit.stress, hp, "health"),
      Cards.figures([Ui.say("label.soak"), soak], bonus("strong", strong), bonus("average", []), bonus("weak", weak)),
      notice && Ui.box("p", "note", notice),
    ];
  },

  /** @type {(scene: Scene, unit: Unit, sheet: Sheet) => Part[]} */
  buttons(scene, unit, sheet) {
    const { id } = unit;
    /** @type {(key: string, onTap: () => void, style?: string, enabled?: boolean) => HTMLElement} */
    const button = (key, onTap, style = "", enabled = true) => Ui.button(Ui.say(key), onTap, { class: style, "data-focus": `${id}-${key}` }, enabled);
    if (!unit.standing) return [unit.fate === "lost" && button("replace", () => Runner.act((step) => Units.replaceCohort(step, id)))];
    const [isLed, isLeading] = [Groups.leader(scene, unit), Groups.followers(scene, unit)];
    return [
      button("more", () => Actions.more(unit)),
      !isLeading && !unit.commanded && button("done", () => Runner.act((step) => Turns.end(step, id)), "", !unit.acted),
      sheet.system === "2d20" && !isLed && button("roll", () => Actions.roll(unit, sheet)),
      Squads.canBeRouted(sheet, unit) && button("rout", () => Runner.act((step) => Squads.rout(step, id))),
      button(isLeading ? "leader_target" : "hit", () => Actions.hit(unit), isLeading ? "" : "primary"),
    ];
  },

  /** @type {(role: Role, name: string, kicker: Part[], badges: Part[]) => HTMLElement} */
  header: (role, name, kicker, badges) => Ui.box(
    "header", "",
    Ui.box("h3", "", Page.make("a", { href: `${Page.root}entries/${role.id}.html` }, name)),
    Ui.box("p", "kicker", kicker.filter(Boolean).join(" · ")),
    ...[role.secret && Ui.say("label.secret"), ...badges].map((badge) => badge && Ui.box("span", "badge", badge)),
  ),

  /** @type {(scene: Scene, unit: Unit) => HTMLElement} */
  unit(scene, unit) {
    const [role, sheet] = [Units.role(scene, unit), Units.sheet(scene, unit)];
    const reacts = sheet.system === "2d20" && Turns.canReact(scene, unit, sheet);
    const kicker = [sheet.system === "cohort" ? Ui.say(`crew.${sheet.form}`) : role.kind_name, Groups.followers(scene, unit) && Ui.say("label.leader"), reacts && Ui.say("reacts")];
    const badges = unit.fate ? [Ui.say(`fate_${unit.fate}`)] : [unit.commanded && Ui.say("commanded"), unit.staggered && Ui.say("staggered"), ...role.bought.map(({ name }) => name)];
    const { note } = scene.lines[unit.line];
    const body = () => (sheet.system === "2d20" ? Cards.npc(scene, unit, sheet) : sheet.system === "grunts" ? Cards.grunts(unit, sheet) : Cards.cohort(unit, sheet));
    const card = Ui.box(
      "article", `fighter ${unit.fate ? "out" : unit.acted ? "acted" : ""}`,
      Cards.header(role, unit.name, kicker, badges),
      ...(unit.fate ? [] : [...body(), unit.role === "who" && note && Ui.box("p", "note", note)]),
      Ui.box("div", "row", ...Cards.buttons(scene, unit, sheet)),
    );
    card.dataset.kind = role.kind;
    return card;
  },

  /** @param {Line} line */
  price(line) {
    const { spent, added, menace } = Prices.ofLine(line);
    const phrases = [
      spent && Ui.say("cost_spent", { cost: spent }),
      added && Ui.say("cost_added", { cost: added }),
      !spent && !added && Ui.say("free"),
      menace && Ui.say("menace", { amount: menace }),
    ];
    return phrases.filter(Boolean).join("; ");
  },

  /** @type {(scene: Scene, number: number) => HTMLElement} */
  waiting(scene, number) {
    const line = scene.lines[number];
    const { who, leader } = line;
    const when = line.arrives ?? Ui.say(line.reinforcement ? "reinforcement" : "at_start");
    const terms = [line.group && Ui.say("group"), leader && Ui.say("led_by", { name: leader.name }), when, Cards.price(line)];
    const card = Ui.box(
      "article", "fighter waiting",
      Cards.header(who, Roles.countedName(who, line.count), [who.kind_name, Ui.say(line.allegiance)], [...who.bought, ...leader?.bought ?? []].map(({ name }) => name)),
      line.note && Ui.box("p", "note", line.note),
      Ui.box(
        "div", "row", Ui.box("p", "figures", terms.filter(Boolean).join(" · ")),
        Ui.button("×", () => Runner.act((step) => Scenes.removeLine(step, number)), { "aria-label": `${Ui.say("drop")}: ${who.name}` }),
        scene.round && Ui.button(Ui.say("bring_in"), () => Runner.act((step) => Scenes.enter(step, number)), { class: "primary" }),
      ),
    );
    card.dataset.kind = who.kind;
    return card;
  },

  /** Each side's units in the order of their lines, then who is waiting, then who is out. @param {Scene} scene */
  scene(scene) {
    const units = Object.values(scene.units).sort((a, b) => a.line - b.line);
    const draw = (/** @type {(unit: Unit) => unknown} */ belongs) => units.filter(belongs).map((unit) => Cards.unit(scene, unit));
    const waiting = Object.entries(scene.lines).filter(([, line]) => !line.entered).map(([number]) => Cards.waiting(scene, Number(number)));
    /** @type {(key: string, cards: HTMLElement[]) => Part} */
    const section = (key, cards) => cards.length && Ui.box("section", "", Ui.box("h2", "heading", Ui.say(key)), Ui.box("div", "fighters", ...cards));
    return [
      ...["adversary", "ally", "bystander"].map((side) => section(`side_${side}`, draw((unit) => unit.standing && unit.allegiance === side))),
      section(scene.round ? "waiting" : "setting_up", waiting),
      section("out", draw((unit) => !unit.standing)),
    ];
  },
};
