// The panel in which a 2d20 NPC rolls a test or an attack.
"use strict";
/* exported Roller */

/**
 * @typedef {object} Rolling
 * @property {string} name
 * @property {NpcSheet} sheet
 * @property {Attack[]} attacks
 * @property {Attack} [attack] Without one, it is a test of `attribute` and `skill`.
 * @property {number} [attribute] A place among the sheet's.
 * @property {number} [skill]
 * @property {{count: number, sheet: NpcSheet}} [group] Those who assist it, and add to its damage.
 * @property {(cost: number, what: string, result: string) => boolean} [record] Pays for a roll and logs it, or
 *   refuses. With it, nothing is rolled until the dice have been chosen.
 */

class Roller {
  /** More Challenge Dice than this are counted but not drawn. */
  static DRAWN = 60;

  #options = { way: 0, difficulty: 1, focus: false, bought: 0, firstIsFree: false, assists: 0, helpers: 0, extraDamage: 0 };
  #subject = Ui.box("div", "stack");
  #result = Page.make("div", { class: "result", role: "status" });
  #button = Ui.button("", () => this.#roll(), { class: "primary" });
  #rolling;

  /** @param {Rolling} rolling */
  static open(rolling) {
    new Roller(rolling).#show();
  }

  /** @param {Rolling} rolling */
  constructor(rolling) {
    this.#rolling = { attribute: 0, skill: 0, ...rolling };
    Object.assign(this.#options, { focus: rolling.sheet.always_focused, helpers: rolling.group?.count ?? 0 });
  }

  #show() {
    const { name, sheet, attacks, attack, group, record } = this.#rolling;
    const options = this.#options;
    const focus = [Ui.say("focus"), sheet.focuses.join(", ")].filter(Boolean).join(": ");
    const dice = sheet.extra_dice.map((_, place) => /** @type {[number, string]} */ (
      [place + 1, Ui.say("bought_option", { count: place + 1, cost: Play.diceCost(sheet, place + 1) })]
    ));
    const subjects = attacks.map((it) => /** @type {[Attack | undefined, string]} */ ([it, it.name]));
    const change = (/** @type {Partial<typeof options>} */ changes) => {
      Object.assign(options, changes);
      const cost = Play.diceCost(sheet, options.bought, options.firstIsFree);
      this.#button.textContent = cost ? Ui.say("roll_for", { cost }) : Ui.say("roll");
    };
    Ui.panel(name, [
      attacks.length && Ui.choice(Ui.say("roll"), [...subjects, [undefined, Ui.say("test")]], attack, (attack) => this.#choose(attack)),
      this.#subject,
      Ui.toggle(focus, options.focus, (focus) => change({ focus })),
      dice.length && Ui.choice(Ui.say("bought_dice"), [[0, Ui.say("none")], ...dice], 0, (bought) => change({ bought })),
      !group && sheet.groups.length && Ui.stepper(Ui.say("group_size"), 1, (size) => change({ helpers: size - 1 }), 1, sheet.groups.at(-1)?.size),
      Ui.box(
        "details", "stack", Ui.box("summary", "", Ui.say("more")),
        Ui.toggle(Ui.say("first_free"), false, (firstIsFree) => change({ firstIsFree })),
        Ui.stepper(Ui.say("assists"), 0, (assists) => change({ assists }), 0, 20),
        Ui.stepper(Ui.say("extra_damage"), 0, (extraDamage) => change({ extraDamage }), 0, 99),
      ),
    ], this.#button);
    Page.find("dialog .refusal", HTMLElement).before(this.#result);
    change({});
    this.#choose(attack);
    if (!record) this.#roll();
  }

  /** @param {Attack | undefined} attack */
  #choose(attack) {
    const [rolling, options] = [this.#rolling, this.#options];
    rolling.attack = attack;
    Object.assign(options, { way: 0, difficulty: attack?.rolls[0]?.difficulty ?? 1 });
    const scores = (/** @type {"attribute" | "skill"} */ set) => Ui.choice(
      Ui.say(`label.${set}`),
      rolling.sheet[`${set}s`].map(({ name, value }, place) => [place, `${name} ${value}`]),
      rolling[set],
      (place) => (rolling[set] = place),
    );
    const ways = (attack?.rolls ?? []).map((it, place) => /** @type {[number, string]} */ ([place, `${it.attribute} + ${it.skill} ${it.target}`]));
    const helped = rolling.group?.count && Ui.say("helped", { count: rolling.group.count });
    Ui.fill(
      this.#subject,
      attack && Ui.box("p", "faint", [ways.length === 1 && ways[0][1], `${attack.damage}[CD]`, attack.keywords.join(", ")].filter(Boolean).join(" · ")),
      helped && Ui.box("p", "faint", helped),
      ways.length > 1 && Ui.choice(Ui.say("test"), ways, 0, (way) => (options.way = way)),
      !attack && scores("attribute"),
      !attack && scores("skill"),
      Ui.stepper(Ui.say("label.difficulty"), options.difficulty, (difficulty) => (options.difficulty = difficulty)),
    );
  }

  /** The scores that are rolled. An attack for which the ruleset names none is rolled for damage alone. */
  #way() {
    const { sheet, attack, attribute, skill } = this.#rolling;
    if (attack) return attack.rolls.at(this.#options.way);
    const [first, second] = [sheet.attributes.at(attribute), sheet.skills.at(skill)];
    return first && {
      attribute: first.name, skill: second?.name ?? "", target: first.value + (second?.value ?? 0),
      skill_value: second?.value ?? 0, free_successes: first.extraordinary,
    };
  }

  /** @param {Omit<AttackRoll, "difficulty">} way */
  #test({ attribute, skill, target, skill_value, free_successes }) {
    const { difficulty, focus, bought, assists, helpers } = this.#options;
    const members = this.#rolling.group?.sheet ?? this.#rolling.sheet;
    const [theirs, theirSkill] = [members.attributes.find(({ name }) => name === attribute), members.skills.find(({ name }) => name === skill)];
    const own = { target, skill: skill_value };
    const member = theirs && theirSkill ? { target: theirs.value + theirSkill.value, skill: theirSkill.value } : own;
    const assistants = [...Array(helpers).fill(member), ...Array(assists).fill(own)];
    const test = Play.test({ ...own, difficulty, focus, bought, free: free_successes, assistants }, Play.die);
    const d20 = (/** @type {typeof test.dice[0]} */ die, /** @type {string} */ style) => (
      Ui.box("span", `d20 scores-${die.successes} ${style} ${die.complication ? "complication" : ""}`, `${die.face}`)
    );
    return {
      passed: test.passed,
      heading: `${attribute} + ${skill} · ${Ui.say("label.target")} ${target} · ${Ui.say("label.difficulty")} ${difficulty}`,
      dice: [...test.dice.map((die) => d20(die, "")), ...test.assists.map((die) => d20(die, "assist"))],
      lines: [
        Ui.say(test.passed ? "passed" : "failed", { successes: test.successes, difficulty, spare: test.spare }),
        ...(free_successes ? [Ui.say("npc.free_successes", { count: free_successes })] : []),
        ...(test.complications ? [Ui.say("complications", { count: test.complications })] : []),
      ],
    };
  }

  /** @param {Attack} attack */
  #damage({ damage, vicious, piercing, effects: keywords }) {
    const { faces, effects, total } = Play.damage(damage + this.#options.helpers + this.#options.extraDamage, vicious, Play.die);
    const triggered = [keywords.join(", "), piercing && Ui.say("pierces", { amount: piercing * effects })].filter(Boolean).join("; ");
    return {
      dice: faces.length > Roller.DRAWN ? [] : faces.map(([damage, effect]) => Ui.box("span", `d6 ${effect ? "effect" : ""}`, damage ? `${damage}` : "")),
      lines: [Ui.say("damage_rolled", { total, effects }), ...(effects && triggered ? [triggered] : [])],
    };
  }

  #roll() {
    const { sheet, attack, record } = this.#rolling;
    const way = this.#way();
    const test = way && this.#test(way);
    const damage = attack && test?.passed !== false ? this.#damage(attack) : undefined;
    const parts = [test, damage].flatMap((part) => part ?? []);
    const cost = Play.diceCost(sheet, this.#options.bought, this.#options.firstIsFree);
    if (record?.(cost, attack?.name ?? test?.heading ?? "", parts.flatMap(({ lines }) => lines).join("; ")) === false) return Ui.fill(this.#result);
    Ui.fill(this.#result, test && Ui.box("small", "", test.heading), ...parts.flatMap(({ dice, lines: [verdict, ...rest] }) => [
      Ui.box("div", "dice", ...dice),
      Ui.box("p", "", Ui.box("b", test?.passed === false ? "failed" : "", verdict), ...rest.map((line) => ` · ${line}`)),
    ]));
  }
}
