// The panels in which the game master does something to one unit.
"use strict";
/* exported Actions */

const Actions = {
  /** @type {(unit: Unit, interposes?: boolean) => void} */
  hit(unit, interposes = false) {
    const scene = Runner.scene();
    const sheet = Units.sheet(scene, unit);
    const npc = sheet.system === "2d20" ? sheet : null;
    /** @type {Hit} */
    const hit = { damage: 0 };
    const take = (/** @type {Step} */ step) => (interposes ? Groups.interpose(step, unit.id, hit) : Damage.hit(step, unit.id, hit));
    const preview = Page.make("p", { class: "preview", role: "status" });
    const change = (/** @type {Partial<Hit>} */ changes) => {
      Object.assign(hit, changes);
      // What follows the arithmetic may turn on a die, which is rolled only when the hit is applied.
      const step = new Step(scene, Dice.random);
      Damage.hit(step, unit.id, hit);
      const untilRoll = step.log.findIndex(([key]) => key === "resists" || key === "fails_to_resist");
      Ui.fill(preview, step.log.slice(0, untilRoll < 0 ? undefined : untilRoll).map((phrase) => Ui.say(...phrase)).join(" "));
    };
    const number = (/** @type {"effects" | "piercing" | "vicious"} */ key) => Ui.stepper(Ui.say(key), 0, (value) => change({ [key]: value }));
    const cover = Ui.stepper(Ui.say("cover"), 0, (cover) => change({ cover }), -9999);
    Ui.panel(Ui.say("hit_title", { name: unit.name }), [
      Ui.box(
        "details", "stack", Ui.box("summary", "", Ui.say(npc ? "advanced" : "cover")),
        ...(npc ? [number("effects"), number("piercing"), number("vicious"), Ui.toggle(Ui.say("intense"), false, (intense) => change({ intense }))] : []),
        cover,
      ),
      npc?.cover && Ui.box("p", "faint", Ui.say("npc.cover", { dice: npc.cover })),
      npc?.play.weakness && Ui.toggle(Ui.say("weakness"), false, (weakness) => change({ weakness })),
      npc && Ui.choice(Ui.say("attack_sort"), [[false, Ui.say("physical")], [true, Ui.say("mental")]], false, (mental) => change({ mental })),
      preview,
      Ui.keypad(Ui.say("label.damage"), 0, (damage) => change({ damage })),
    ], Ui.button(Ui.say("apply"), () => Runner.act(take), { class: "primary" }));
    change({});
  },

  /** @type {(unit: Unit, sheet: NpcSheet) => void} */
  roll(unit, sheet) {
    const scene = Runner.scene();
    const attacks = Roles.attacks(Units.role(scene, unit));
    const followers = Groups.followers(scene, unit);
    const members = /** @type {NpcSheet} */ (Units.sheet(scene, followers ?? unit));
    /** What the last roll put in the log. @type {Phrase[]} */
    let logged = [];
    Roller.open({
      name: unit.name, sheet, attacks, attack: attacks[0],
      group: { count: Groups.assistantCount(scene, unit), sheet: members, isLed: Boolean(followers) },
      record: (cost, what, result) => Runner.act((step) => {
        if (cost) Threat.spend(step, unit.id, cost);
        step.say("rolls", { name: unit.name, what, result });
        logged = step.log;
      }, { staysOpen: true }),
      correct: (what, result) => Runner.reword([...logged, ["rescored", { what, result }]]),
    });
  },

  /** A button that takes one step. @type {(phrase: Phrase, take: (step: Step) => void, enabled?: boolean) => HTMLElement} */
  button: (phrase, take, enabled) => Ui.button(Ui.say(...phrase), () => Runner.act(take), {}, enabled),

  /** A step that needs an amount. @type {(key: string, take: (step: Step, amount: number) => void) => HTMLElement} */
  amount(key, take) {
    let amount = 1;
    const stepper = Ui.stepper(Ui.say(key), amount, (value) => (amount = value), 1);
    stepper.append(Ui.button("✓", () => Runner.act((step) => take(step, amount)), { "aria-label": `${Ui.say("apply")}: ${Ui.say(key)}`, class: "primary" }));
    return stepper;
  },

  /** @type {(unit: Unit, sheet: NpcSheet) => Part[]} */
  ofNpc(unit, sheet) {
    const { id } = unit;
    const { threat, play: { heal, feeds }, fortune } = sheet;
    const { round } = Runner.scene();
    const heals = /** @type {const} */ (["wounds", "traumas"]).map((harm) => (
      heal && unit[harm] && Actions.button([`heal_${harm}`, { cost: heal }], (step) => Turns.heal(step, id, harm), Turns.canHealNow(unit, round))
    ));
    return [
      fortune && Actions.button(["fortune", { cost: fortune.cost }], (step) => Threat.buyFortune(step, id), Threat.canBuyFortune(sheet, unit, round)),
      sheet.feature && Actions.button(["feature", { amount: threat.feature }], (step) => Threat.invokeFeature(step, id)),
      sheet.feature && sheet.threat_pool && Actions.button(["feature_to_pool", { amount: threat.feature }], (step) => Threat.invokeFeature(step, id, true)),
      ...heals,
      feeds && Actions.button(["feed", { amount: feeds }], (step) => Threat.feed(step, id)),
      unit.group && Ui.button(Ui.say("interpose", { cost: threat.interpose }), () => Actions.hit(unit, true)),
      unit.group && Actions.button(["disperse", { cost: threat.disperse }], (step) => Groups.disperse(step, id)),
      unit.group && Actions.button(["lose_member", {}], (step) => Groups.abandonMember(step, id)),
      Actions.amount("spend", (step, cost) => Threat.spend(step, id, cost)),
    ];
  },

  /** @param {Unit} unit */
  more(unit) {
    const [scene, { id }] = [Runner.scene(), unit];
    const sheet = Units.sheet(scene, unit);
    const isCohort = sheet.system === "cohort";
    const notes = sheet.system === "2d20" ? [...(sheet.feature ? [[Ui.say("label.feature"), sheet.feature]] : []), ...sheet.abilities] : [];
    Ui.panel(unit.name, [
      ...notes.map(([name, text]) => Ui.box("p", "ability", Ui.box("b", "", name), ` ${text}`)),
      unit.commanded && Ui.box("p", "faint", Ui.say("encounter.commanded")),
      ...(sheet.system === "2d20" ? Actions.ofNpc(unit, sheet) : []),
      unit.stress && Actions.amount(isCohort ? "recover_hp" : "recover_stress", (step, amount) => Turns.recover(step, id, amount)),
      ...Squads.ableToJoin(scene, unit).map(({ id: other, name, standing }) => Actions.button(["combine", { name, standing }], (step) => Squads.combine(step, id, other))),
      Builder.sideChoice(unit, (allegiance, commanded) => Runner.act((step) => Units.changeSide(step, id, allegiance, commanded), { staysOpen: true })),
      Actions.button([isCohort ? "lose" : "leave", {}], (step) => Units.leave(step, id)),
    ]);
  },
};
