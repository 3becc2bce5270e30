// This works out what a line's entrance does to Threat.
"use strict";
/* exported Prices */

const Prices = {
  /** @param {Line} line */
  ofLine(line) {
    /** @type {{amount: number, reason: Phrase}[]} */
    const costs = [];
    let menace = 0;
    for (const role of [line.who, line.leader]) {
      const npc = Roles.npcSheet(role);
      if (!role || !npc) continue;
      const [count, group] = role === line.who ? [line.count, line.group] : [1, false];
      const charge = (/** @type {number} */ amount, /** @type {string} */ key, option = "") =>
        amount && costs.push({ amount, reason: [key, { name: Roles.countedName(role, count), option }] });
      if (line.reinforcement)
        charge(group ? line.group_threat : count * (npc.threat.reinforcement ?? 0), "for_reinforcement");
      if (line.unexpected) charge(count * (npc.threat.unexpected ?? 0), "for_unexpected");
      for (const option of role.bought)
        charge((option.whole_group ? 1 : count) * npc.threat.escalation, "for_option", option.name);
      menace += count * npc.entry_threat;
    }
    const cost = sumOf(costs.map(({ amount }) => amount));
    const isAlly = line.allegiance === "ally";
    return { costs, spent: isAlly ? 0 : cost, added: isAlly ? cost : 0, menace };
  },
};
