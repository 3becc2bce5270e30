// The rules of play: dice, Threat, damage and recovery. Every cost and threshold comes from a sheet.
// Nothing here touches the page, and the dice are passed in.
"use strict";
/* exported Play, Step */

class Play {
  /** The Challenge Die's faces, as damage and effects. */
  static FACES = [[1, 0], [2, 0], [0, 0], [0, 0], [1, 1], [1, 1]];

  /** A step that the rules don't allow. */
  static Refusal = class extends Error {
    /** @param {Phrase} phrase */
    constructor(...phrase) {
      super(phrase[0]);
      this.phrase = phrase;
    }
  };

  static sum = (/** @type {number[]} */ numbers) => numbers.reduce((sum, number) => sum + number, 0);

  /** "Dog", or "3 × Dog". @type {(role: Role, count: number) => string} */
  static counted = ({ name }, count) => (count > 1 ? `${count} × ${name}` : name);

  /** @type {Die} */
  static die = (sides) => 1 + Math.floor(Math.random() * sides);

  /**
   * @param {Test} test
   * @param {Die} die
   */
  static test({ target, skill, difficulty, focus = false, bought = 0, free = 0, assistants = [] }, die) {
    const d20 = (/** @type {Tester} */ { target, skill, focus }) => {
      const face = die(20);
      const isDouble = face === 1 || (focus && face <= skill);
      return { face, successes: isDouble ? 2 : Number(face <= target), complication: face === 20 };
    };
    const dice = Array.from({ length: 2 + bought }, () => d20({ target, skill, focus }));
    const assists = assistants.map(d20);
    const own = free + Play.sum(dice.map((it) => it.successes));
    const successes = own && own + Play.sum(assists.map((it) => it.successes));
    const complications = [...dice, ...assists].filter((it) => it.complication).length;
    return { dice, assists, successes, complications, passed: successes >= difficulty, spare: Math.max(0, successes - difficulty) };
  }

  /**
   * @param {number} count
   * @param {number} vicious
   * @param {Die} die
   */
  static damage(count, vicious, die) {
    const faces = Array.from({ length: count }, () => Play.FACES[die(Play.FACES.length) - 1]);
    const effects = Play.sum(faces.map(([, effect]) => effect));
    return { faces, effects, total: Play.sum(faces.map(([damage]) => damage)) + effects * vicious };
  }

  /** @type {(sheet: NpcSheet, bought: number, firstIsFree?: boolean) => number} */
  static diceCost = (sheet, bought, firstIsFree) => Play.sum(sheet.extra_dice.slice(firstIsFree ? 1 : 0, bought));

  /** @type {(threat?: number) => Scene} */
  static scene = (threat = 0) => ({ name: "", waivers: [], round: 0, threat, next: 1, lines: {}, units: {} });

  /** @type {(scene: Scene, unit: Unit) => Role} */
  static role = (scene, unit) => /** @type {Role} */ (scene.lines[unit.line][unit.role]);

  /** @type {(scene: Scene, unit: Unit) => Sheet} */
  static sheet = (scene, unit) => Play.role(scene, unit).sheets[unit.sheet];

  /** @type {(role: Role | null) => NpcSheet | null} */
  static npc = (role) => (role?.sheets[0]?.system === "2d20" ? role.sheets[0] : null);

  /**
   * An entry with these Escalation options bought, or null if they don't go together.
   * @type {(recruit: Recruit, names: string[]) => Role | null}
   */
  static equip({ role, options, loadouts, values }, names) {
    const bought = options.filter(({ name }) => names.includes(name));
    const choices = bought.flatMap(({ choice }) => choice ?? []);
    const changing = bought.filter((option) => !option.is_attack).map(({ name }) => name);
    const loadout = loadouts.find((it) => it.bought.length === changing.length && it.bought.every((name) => changing.includes(name)));
    if (new Set(choices).size < choices.length || (changing.length && !loadout)) return null;
    if (!loadout) return { ...role, bought };
    const changes = Object.entries(loadout.changes).map(([field, change]) => (
      [field, Array.isArray(change) ? change.map((position) => values[position]) : values[change]]
    ));
    return { ...role, bought, sheets: [{ ...role.sheets[0], ...Object.fromEntries(changes) }] };
  }

  /** The attacks that it carries. A bought one takes the place of the others of its choice. */
  static attacks = (/** @type {Role} */ role) => (Play.npc(role)?.attacks ?? []).filter((attack) => (
    role.bought.some(({ name }) => name === attack.name) ||
    !(attack.escalation || role.bought.some(({ choice }) => choice && choice === attack.choice))
  ));

  /**
   * What a line's entrance costs, item by item, and what it adds to Threat whatever its side.
   * @param {Line} line
   */
  static price(line) {
    /** @type {{amount: number, reason: Phrase}[]} */
    const costs = [];
    let menace = 0;
    for (const role of [line.who, line.leader]) {
      const npc = Play.npc(role);
      if (!role || !npc) continue;
      const [count, group] = role === line.who ? [line.count, line.group] : [1, false];
      const charge = (/** @type {number} */ amount, /** @type {string} */ key, option = "") => (
        amount && costs.push({ amount, reason: [key, { name: Play.counted(role, count), option }] })
      );
      if (line.reinforcement) charge(group ? line.group_threat : count * (npc.threat.reinforcement ?? 0), "for_reinforcement");
      if (line.unexpected) charge(count * (npc.threat.unexpected ?? 0), "for_unexpected");
      for (const option of role.bought) charge((option.whole_group ? 1 : count) * npc.threat.escalation, "for_option", option.name);
      menace += count * npc.entry_threat;
    }
    return { costs, cost: Play.sum(costs.map(({ amount }) => amount)), menace };
  }

  /** The lines that come in as the scene begins. */
  static opening = (/** @type {Scene} */ scene) => Object.entries(scene.lines).filter(([, line]) => !(line.entered || line.reinforcement || line.arrives));

  /** @type {(scene: Scene) => number} */
  static openingCost = (scene) => Play.sum(Play.opening(scene).map(([, line]) => (line.allegiance === "ally" ? 0 : Play.price(line).cost)));

  /** @type {(scene: Scene, group: Unit) => Unit | undefined} */
  static leader = (scene, group) => (group.group ? Object.values(scene.units) : []).find((unit) => unit.leads === group.id && unit.standing);

  /** @type {(scene: Scene, leader: Unit) => Unit | undefined} */
  static followers = (scene, leader) => [scene.units[leader.leads ?? 0]].find((group) => group?.standing && leader.standing);

  /**
   * How many assist a unit's tests. Each also adds a Challenge Die to its attacks.
   * @type {(scene: Scene, unit: Unit) => number}
   */
  static helpers = (scene, unit) => Play.followers(scene, unit)?.standing ?? (unit.group ? Math.max(0, unit.standing - 1) : 0);

  /** @type {(scene: Scene, unit: Unit, sheet: NpcSheet) => boolean} */
  static canReact = (scene, unit, sheet) => sheet.reactions && !(unit.group || unit.commanded || unit.staggered || Play.followers(scene, unit));

  /** @type {(sheet: GruntSheet, unit: Unit) => number} */
  static abilityDice = (sheet, unit) => sheet.rating ?? unit.standing;

  /** @type {(sheet: NpcSheet, unit: Unit, round: number) => boolean} */
  static hasFortune = ({ fortune }, unit, round) => fortune !== null && (unit.fortune === null || (fortune.once_per === "round" && unit.fortune < round));

  /** @type {(sheet: Sheet, unit: Unit) => boolean} */
  static isRoutable = (sheet, unit) => sheet.system === "grunts" && sheet.size !== null && unit.standing === 1;

  /**
   * The Squads that could join this one: reduced, as it is, and of its type and side.
   * @type {(scene: Scene, squad: Unit) => Unit[]}
   */
  static joiners(scene, squad) {
    const sheet = Play.sheet(scene, squad);
    const isReduced = (/** @type {Unit} */ unit) => unit.standing > 0 && unit.standing < unit.size;
    if (sheet.system !== "grunts" || !isReduced(squad) || squad.standing >= (sheet.max_size ?? Infinity)) return [];
    return Object.values(scene.units).filter((other) => (
      other.id !== squad.id && isReduced(other) && other.allegiance === squad.allegiance &&
      Play.role(scene, other).id === Play.role(scene, squad).id
    ));
  }
}

/** One thing that happens at the table. It works on a copy of the scene, and logs its reasons. */
class Step {
  /** @type {Phrase[]} */
  log = [];

  /**
   * @param {Scene} scene
   * @param {Die} die
   */
  constructor(scene, die) {
    this.scene = structuredClone(scene);
    this.die = die;
  }

  /** @param {Phrase} phrase */
  say(...phrase) {
    this.log.push(phrase);
  }

  /** A unit that is still in the fight. @param {number} id */
  #standing(id) {
    const unit = this.scene.units[id];
    if (!unit?.standing) throw new Play.Refusal("not_allowed", {});
    return unit;
  }

  /** @type {(id: number) => [Unit, NpcSheet]} */
  #npc(id) {
    const unit = this.#standing(id);
    const sheet = Play.sheet(this.scene, unit);
    if (sheet.system !== "2d20") throw new Play.Refusal("not_allowed", {});
    return [unit, sheet];
  }

  // Threat

  /** @param {number} amount Negative to take Threat away, of which there is never less than none. */
  shift(amount) {
    const from = this.scene.threat;
    this.scene.threat = Math.max(0, from + amount);
    this.say("threat_moves", { from, to: this.scene.threat });
  }

  /**
   * A personal pool goes first. An ally adds to Threat what anyone else would spend.
   * @param {{name: string, allegiance: Allegiance, pool: number}} payer
   * @param {number} cost
   */
  #pay(payer, cost) {
    const own = Math.min(payer.pool, cost);
    const rest = cost - own;
    if (payer.allegiance !== "ally" && rest > this.scene.threat) throw new Play.Refusal("too_dear", { cost, threat: this.scene.threat + own });
    payer.pool -= own;
    if (own) this.say("pool_moves", { name: payer.name, from: payer.pool + own, to: payer.pool });
    if (rest && payer.allegiance === "ally") this.say("ally_adds", {});
    if (rest) this.shift(payer.allegiance === "ally" ? rest : -rest);
  }

  /** @type {(unit: Unit, amount: number) => void} */
  #gain(unit, amount) {
    if (unit.allegiance === "ally") this.say("ally_removes", {});
    this.shift(unit.allegiance === "ally" ? -amount : amount);
  }

  /** For bought dice, or an ability's own price. @type {(id: number, cost: number) => void} */
  spend(id, cost) {
    const unit = this.#standing(id);
    this.say("spends", { name: unit.name, cost });
    this.#pay(unit, cost);
  }

  /** @param {number} id */
  fortune(id) {
    const [unit, sheet] = this.#npc(id);
    if (!sheet.fortune || !Play.hasFortune(sheet, unit, this.scene.round)) throw new Play.Refusal("no_fortune", { name: unit.name });
    unit.fortune = this.scene.round;
    this.say("buys_fortune", { name: unit.name, cost: sheet.fortune.cost });
    this.#pay(unit, sheet.fortune.cost);
  }

  /** @type {(id: number, toPool?: boolean) => void} */
  feature(id, toPool) {
    const [unit, { feature, threat, threat_pool }] = this.#npc(id);
    if (!feature || (toPool && !threat_pool)) throw new Play.Refusal("not_allowed", {});
    this.say("invokes", { name: unit.name, feature });
    if (!toPool) return this.#gain(unit, threat.feature);
    this.say("pool_moves", { name: unit.name, from: unit.pool, to: (unit.pool += threat.feature) });
  }

  /** @param {number} id */
  feed(id) {
    const [unit, { play }] = this.#npc(id);
    this.say("feeds", { name: unit.name });
    this.#gain(unit, play.feeds);
  }

  // Coming and going

  /** Clears the table. Threat carries over. @param {Authored} [encounter] The next one. */
  open(encounter) {
    this.scene = { ...Play.scene(this.scene.threat), name: encounter?.name ?? "", waivers: encounter?.waivers ?? [] };
    if (encounter) this.scene.encounter = encounter.id;
    this.say(encounter ? "opens" : "clears", { name: this.scene.name });
    for (const line of encounter?.lines ?? []) this.scene.lines[this.scene.next++] = structuredClone(line);
  }

  /** Returns the line's number. @param {Line} line */
  add(line) {
    this.say("adds", { name: Play.counted(line.who, line.count) });
    this.scene.lines[this.scene.next] = structuredClone(line);
    return this.scene.next++;
  }

  /** @param {number} number */
  remove(number) {
    const line = this.scene.lines[number];
    if (!line || line.entered) throw new Play.Refusal("not_allowed", {});
    this.say("removes", { name: line.who.name });
    delete this.scene.lines[number];
  }

  begin() {
    const cost = Play.openingCost(this.scene);
    if (cost > this.scene.threat) throw new Play.Refusal("too_dear", { cost, threat: this.scene.threat });
    this.say("begins", { round: (this.scene.round = 1) });
    for (const [number] of Play.opening(this.scene)) this.enter(Number(number));
  }

  /** @param {number} number */
  enter(number) {
    const line = this.scene.lines[number];
    if (!line || line.entered) throw new Play.Refusal("not_allowed", {});
    const { costs, cost, menace } = Play.price(line);
    line.entered = true;
    this.say("enters", { name: Play.counted(line.who, line.count) });
    for (const { amount, reason: [key, gaps] } of costs) this.say(key, { ...gaps, amount });
    this.#pay({ name: line.who.name, allegiance: line.allegiance, pool: 0 }, cost);
    if (menace) {
      this.say("menaces", { amount: menace });
      this.shift(menace);
    }
    const group = line.group && Play.npc(line.who) ? this.#muster(number, "who", 0, line.count) : null;
    for (let left = group ? 0 : line.count; left > 0; left--) line.who.sheets.forEach((_, sheet) => this.#muster(number, "who", sheet));
    line.leader?.sheets.forEach((_, sheet) => (this.#muster(number, "leader", sheet).leads = group?.id ?? null));
  }

  /** @type {Set<string> | undefined} */
  #names;
  /** @type {Map<string, number>} */
  #numbers = new Map();

  /** A name that no other unit has: "Dog", then "Dog 2". @param {string} plain */
  #name(plain) {
    this.#names ??= new Set(Object.values(this.scene.units).map(({ name }) => name));
    let [name, number] = [plain, this.#numbers.get(plain) ?? 1];
    while (this.#names.has(name)) name = `${plain} ${++number}`;
    this.#names.add(name);
    this.#numbers.set(plain, number);
    return name;
  }

  /** @type {(line: number, role: Unit["role"], sheet: number, members?: number) => Unit} */
  #muster(line, role, place, members) {
    const { allegiance, commanded, [role]: who } = this.scene.lines[line];
    const { sheets: { [place]: sheet }, name } = /** @type {Role} */ (who);
    const size = members ?? (sheet.system === "grunts" ? sheet.size ?? 1 : 1);
    const id = this.scene.next++;
    return (this.scene.units[id] = {
      id, line, role, sheet: place, name: this.#name(sheet.system === "cohort" ? sheet.name : name), allegiance, commanded,
      size, standing: size, group: members !== undefined, leads: null, stress: 0, wounds: 0, traumas: 0,
      pool: sheet.system === "2d20" ? size * sheet.threat_pool : 0,
      acted: false, staggered: false, fortune: null, healed: null, fate: null,
    });
  }

  /** A group and its leader, who take one turn and are on one side. @param {Unit} unit */
  #band(unit) {
    return [unit, Play.leader(this.scene, unit) ?? [], Play.followers(this.scene, unit) ?? []].flat();
  }

  /** @type {(id: number, allegiance: Allegiance, commanded?: boolean) => void} */
  side(id, allegiance, commanded = false) {
    for (const unit of this.#band(this.#standing(id))) {
      Object.assign(unit, { allegiance, commanded: commanded && allegiance === "ally" });
      this.say(`turns_${unit.commanded ? "commanded" : allegiance}`, { name: unit.name });
    }
  }

  /** @param {number} id */
  leave(id) {
    const unit = this.#standing(id);
    this.#end(unit, Play.sheet(this.scene, unit).system === "cohort" ? "lost" : "left");
  }

  /** @type {(unit: Unit, fate: NonNullable<Unit["fate"]>) => void} */
  #end(unit, fate) {
    Object.assign(unit, { standing: 0, fate });
    this.say(`is_${fate}`, { name: unit.name });
  }

  // Turns and recovery

  /** @param {number} id */
  endTurn(id) {
    const band = this.#band(this.#standing(id));
    if (band[0].acted) throw new Play.Refusal("not_allowed", {});
    this.say("ends_turn", { name: band[0].name });
    band.forEach((unit) => this.#finishTurn(unit));
  }

  /** @param {Unit} unit */
  #finishTurn(unit) {
    const sheet = Play.sheet(this.scene, unit);
    if (unit.staggered) this.say("steadies", { name: unit.name });
    Object.assign(unit, { acted: true, staggered: false });
    if (sheet.system === "2d20" && sheet.play.recovers && unit.stress) this.recover(unit.id, sheet.play.recovers);
  }

  /** Whoever hasn't been marked as having acted ends their turn first. */
  nextRound() {
    for (const unit of Object.values(this.scene.units)) {
      if (unit.standing && !unit.acted) this.#finishTurn(unit);
      unit.acted = false;
    }
    this.say("begins", { round: ++this.scene.round });
  }

  /** Stress comes off an NPC, or HP returns to a cohort. @type {(id: number, most: number) => void} */
  recover(id, most) {
    const unit = this.#standing(id);
    const amount = Math.min(most, unit.stress);
    unit.stress -= amount;
    this.say(Play.sheet(this.scene, unit).system === "cohort" ? "regains" : "sheds", { name: unit.name, amount });
  }

  /** Fast Recovery, as its turn starts. @type {(id: number, harm: HarmKind) => void} */
  heal(id, harm) {
    const [unit, { play }] = this.#npc(id);
    if (play.heal === null || !unit[harm] || unit.acted || unit.healed === this.scene.round) throw new Play.Refusal("not_allowed", {});
    unit[harm]--;
    unit.healed = this.scene.round;
    this.say(`heals_${harm}`, { name: unit.name, cost: play.heal });
    this.#pay(unit, play.heal);
  }

  /** A new cohort in place of a lost one. @param {number} id */
  replace(id) {
    const unit = this.scene.units[id];
    if (unit?.fate !== "lost") throw new Play.Refusal("not_allowed", {});
    Object.assign(unit, { standing: 1, stress: 0, fate: null });
    this.say("is_replaced", { name: unit.name });
  }

  // Damage

  /** @type {(id: number, hit: Hit) => void} */
  hit(id, hit) {
    const unit = this.#standing(id);
    const sheet = Play.sheet(this.scene, unit);
    if (sheet.system === "2d20") return this.#hitNpc(unit, sheet, hit);
    const soak = Math.max(0, (sheet.soak ?? 0) + (hit.cover ?? 0));
    const left = Math.max(0, hit.damage - soak);
    this.say("soaks", { name: unit.name, damage: hit.damage, soak, left });
    if (!left) return;
    if (sheet.system === "grunts") return this.#lose(unit, "dropped");
    unit.stress = Math.min(unit.stress + left, sheet.hp ?? Infinity);
    if (sheet.hp === null) return this.say("has_lost", { amount: unit.stress });
    this.say("hp_left", { hp: sheet.hp - unit.stress, most: sheet.hp });
    if (unit.stress === sheet.hp) this.#end(unit, "lost");
  }

  /** @type {(unit: Unit, sheet: NpcSheet, hit: Hit) => void} */
  #hitNpc(unit, sheet, hit) {
    const { effects = 0, piercing = 0, vicious = 0, cover = 0 } = hit;
    const own = hit.mental ? sheet.courage : sheet.armor;
    if (own === null) return this.say("fearless", { name: unit.name });
    const damage = hit.damage + effects * vicious;
    const pierced = Math.min(effects * piercing, Math.max(0, own + cover));
    const resistance = Math.max(0, own + cover) - pierced;
    const stress = Math.max(0, damage - resistance);
    this.say(hit.mental ? "takes_mental" : "takes_physical", { name: unit.name, damage, resistance, stress });
    if (damage > hit.damage) this.say("was_vicious", { amount: damage - hit.damage });
    if (cover) this.say("was_covered", { own, amount: Math.max(0, own + cover) });
    if (pierced) this.say("was_pierced", { amount: pierced });
    if (Play.followers(this.scene, unit)) this.say("singled_out", {});
    const leader = [Play.leader(this.scene, unit)].find((it) => it && !(hit.mental && this.#npc(it.id)[1].courage === null));
    const { left, harmed } = unit.group ? this.#carry(unit, sheet, stress, hit) : { left: 0, harmed: this.#strain(unit, stress, hit) };
    if (left && leader) {
      this.say("reaches_leader", { name: leader.name, stress: left });
      this.#strain(leader, left, hit);
    }
    const target = unit.standing ? unit : leader;
    if (harmed && hit.intense && effects && target?.standing) this.#harm(target, hit, ["by_intense", {}]);
  }

  /**
   * A member falls to the lesser of its threshold and its remaining Stress, and the rest carries
   * over. One that the Harm would not fell takes all that is left, as a lone NPC does.
   * @type {(group: Unit, sheet: NpcSheet, stress: number, hit: Hit) => {left: number, harmed: boolean}}
   */
  #carry(group, sheet, stress, hit) {
    let [left, harmed] = [stress, false];
    while (left && group.standing) {
      const enough = Math.max(1, Math.min(Step.#threshold(sheet, hit), sheet.stress - group.stress));
      if (left < enough || group.wounds + group.traumas + 1 < sheet.harms) return { left: 0, harmed: this.#strain(group, left, hit) || harmed };
      if (!this.#harm(group, hit, ["by_share", { enough, left: left - enough }])) {
        this.#mark(group, sheet, left);
        return { left: 0, harmed };
      }
      [left, harmed] = [left - enough, true];
    }
    return { left, harmed };
  }

  /** @type {(sheet: NpcSheet, hit: Hit) => number} */
  static #threshold = (sheet, hit) => (hit.mental ? sheet.trauma_threshold : sheet.wound_threshold);

  /** @type {(unit: Unit, sheet: NpcSheet, stress: number) => void} */
  #mark(unit, sheet, stress) {
    unit.stress = Math.min(sheet.stress, unit.stress + stress);
    this.say("stress_at", { stress: unit.stress, most: sheet.stress });
  }

  /** Stress on one NPC. Returns whether it did any Harm. @type {(unit: Unit, stress: number, hit: Hit) => boolean} */
  #strain(unit, stress, hit) {
    const [, sheet] = this.#npc(unit.id);
    if (!stress) return false;
    const threshold = Step.#threshold(sheet, hit);
    /** @type {Phrase[]} */
    const causes = stress >= threshold ? [["by_threshold", { threshold }]] : [];
    if (unit.stress + stress >= sheet.stress) causes.push([unit.stress < sheet.stress ? "by_filling" : "by_overflow", {}]);
    this.#mark(unit, sheet, stress);
    return causes.filter((cause) => unit.standing && this.#harm(unit, hit, cause)).length > 0;
  }

  /** One Harm, unless an ability turns it aside. @type {(unit: Unit, hit: Hit, cause: Phrase) => boolean} */
  #harm(unit, hit, cause) {
    const [, { play, harms }] = this.#npc(unit.id);
    const kind = hit.mental ? "traumas" : "wounds";
    this.say(...cause);
    if (play.ignores[kind] && !(hit.weakness && play.weakness)) {
      this.say("ignores", {});
      if (play.staggers && !unit.staggered) this.say("staggers", { name: unit.name });
      unit.staggered ||= play.staggers;
      if (play.wrath) this.say("rages", {});
      if (play.wrath) this.#gain(unit, play.wrath);
      return false;
    }
    if (play.resists[kind]) {
      const { effects } = Play.damage(1, 0, this.die);
      this.say(effects ? "resists" : "fails_to_resist", {});
      if (effects) return false;
    }
    unit[kind]++;
    const taken = unit.wounds + unit.traumas;
    if (!unit.group || taken < harms) this.say(`suffers_${kind}`, { taken, harms });
    if (taken >= harms) this.#lose(unit, "defeated");
    return true;
  }

  /** One member goes, and the next is fresh. @type {(unit: Unit, fate: "defeated" | "dropped") => void} */
  #lose(unit, fate) {
    if (unit.standing === 1) return this.#end(unit, fate);
    const pool = unit.pool - Math.floor(unit.pool / unit.standing);
    Object.assign(unit, { standing: unit.standing - 1, stress: 0, wounds: 0, traumas: 0, pool });
    this.say("loses_one", { standing: unit.standing });
  }

  // Groups and Squads

  /** @type {(id: number) => [Unit, NpcSheet]} */
  #group(id) {
    const found = this.#npc(id);
    if (!found[0].group) throw new Play.Refusal("not_allowed", {});
    return found;
  }

  /** The group takes a hit meant for a friend. @type {(id: number, hit: Hit) => void} */
  interpose(id, hit) {
    const [group, { threat }] = this.#group(id);
    this.say("interposes", { name: group.name, cost: threat.interpose });
    this.#pay(group, threat.interpose);
    this.hit(id, hit);
  }

  /** @param {number} id */
  disperse(id) {
    const [group, { threat }] = this.#group(id);
    this.say("disperses", { name: group.name, cost: threat.disperse, count: group.standing });
    this.#pay(group, threat.disperse);
    const { allegiance, commanded, acted } = group;
    for (const unit of Object.values(this.scene.units)) if (unit.leads === id) unit.leads = null;
    for (; group.standing > 1; group.standing--) {
      const pool = Math.floor(group.pool / group.standing);
      Object.assign(this.#muster(group.line, "who", 0), { allegiance, commanded, acted, pool });
      group.pool -= pool;
    }
    Object.assign(group, { group: false, size: 1 });
  }

  /** A group is rid of a complication by losing a member. @param {number} id */
  abandon(id) {
    const [group] = this.#group(id);
    this.say("abandons", { name: group.name });
    this.#lose(group, "defeated");
  }

  /** @param {number} id */
  rout(id) {
    const squad = this.#standing(id);
    if (!Play.isRoutable(Play.sheet(this.scene, squad), squad)) throw new Play.Refusal("not_allowed", {});
    this.#end(squad, "routed");
  }

  /** Those for whom there is no room stay as they were. @type {(id: number, otherId: number) => void} */
  combine(id, otherId) {
    const squad = this.#standing(id);
    const other = Play.joiners(this.scene, squad).find((unit) => unit.id === otherId);
    if (!other) throw new Play.Refusal("not_allowed", {});
    const most = /** @type {GruntSheet} */ (Play.sheet(this.scene, squad)).max_size ?? Infinity;
    const count = Math.min(other.standing, most - squad.standing);
    squad.standing += count;
    squad.size = Math.max(squad.size, squad.standing);
    this.say("combines", { name: squad.name, other: other.name, count, standing: squad.standing });
    other.standing -= count;
    if (other.standing) this.say("no_room", { most, name: other.name, standing: other.standing });
    else delete this.scene.units[otherId];
  }
}
