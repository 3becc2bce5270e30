// The panels that put entries into the scene, change it for another, and copy it out as a file.
"use strict";
/* exported Builder */

const Builder = {
  /** More NPCs than this are better run as several lines. */
  MOST: 100,
  /** A scene without a name is called after this many of its lines. */
  NAMED: 3,

  /** @type {(id: string, label: string, accepts: (entry: Listing) => boolean, choose: (entry: Listing) => void) => HTMLElement} */
  search(id, label, accepts, choose) {
    const box = Ui.box("div", "search", Page.make("input", { id, type: "search", placeholder: label, "aria-label": label, autocomplete: "off" }));
    new SearchBox(box, async () => (await Catalog.entries()).filter(accepts), choose);
    return box;
  },

  find() {
    const box = Builder.search("recruit", Ui.say("find"), ({ system }) => system !== "pages", ({ id }) => Builder.take(id));
    Ui.panel(Ui.say("add_title"), [Ui.box("div", "finder", box)]);
    Page.find("input", HTMLInputElement, box).focus();
  },

  /**
   * Opens an encounter, or asks how any other entry joins the scene. Returns whether the entry could be loaded.
   * With `resumes`, an encounter that is already under way goes on as it is.
   * @param {string} id
   */
  async take(id, { resumes = false } = {}) {
    /** @type {Encounter | Recruit | void} */
    const found = await Catalog.play(id).catch((error) => Runner.refuse(error.message));
    if (!found) return false;
    if ("role" in found) Builder.form(found);
    else Runner.open(found, { resumes });
    return true;
  },

  /** @type {(recruit: Recruit, bought: Set<string>, onChange: () => void) => Part} */
  options: ({ options }, bought, onChange) => options.length && Ui.box(
    "fieldset", "", Ui.box("legend", "", Ui.say("label.escalation")),
    ...options.map(({ name, choice }) => Ui.toggle(choice ? `${name} (${Ui.say("npc.choice", { choice })})` : name, bought.has(name), (checked) => {
      bought[checked ? "add" : "delete"](name);
      onChange();
    })),
  ),

  /** The control for a line's side. @type {(now: Pick<Line, "allegiance" | "commanded">, onChange: (allegiance: Allegiance, commanded: boolean) => void) => HTMLElement} */
  side: (now, onChange) => Ui.choice(
    Ui.say("allegiance"),
    /** @type {const} */ (["adversary", "ally", "commanded", "bystander"]).map((side) => [side, Ui.say(side)]),
    now.commanded ? "commanded" : now.allegiance,
    (side) => onChange(side === "commanded" ? "ally" : side, side === "commanded"),
  ),

  /** Asks only what the rules allow for this entry, so that the scene always passes `check`. @param {Recruit} recruit */
  form(recruit) {
    const npc = Roles.npcSheet(recruit.role);
    const isUnderWay = Runner.scene().round > 0;
    const canReinforce = npc?.threat.reinforcement !== null;
    const terms = {
      count: 1, group: true, allegiance: /** @type {Allegiance} */ ("adversary"), commanded: false, unexpected: false,
      arrival: isUnderWay && canReinforce ? "reinforcement" : "at_start", trigger: "",
      leader: /** @type {Recruit | null} */ (null),
    };
    const [bought, leadersOptions] = [new Set(), new Set()];
    const asGroup = () => npc?.groups.find(({ size }) => size === terms.count);

    /** @type {() => Line | null} */
    const line = () => {
      const group = terms.group && asGroup();
      const who = Roles.withOptions(recruit, [...bought]);
      const leader = group && terms.leader && Roles.withOptions(terms.leader, [...leadersOptions]);
      if (!who || (group && terms.leader && !leader)) return null;
      const { count, allegiance, commanded, unexpected, arrival, trigger } = terms;
      return {
        who, leader: leader || null, count, group: Boolean(group), group_threat: group ? group.threat : 0, allegiance, commanded, unexpected,
        reinforcement: arrival === "reinforcement", arrives: arrival === "trigger" ? trigger || Ui.say("trigger") : null, note: null,
      };
    };
    /** @type {(line: Line | null) => string | null} */
    const fault = (line) => {
      if (!line) return "bad_options";
      const leader = Roles.npcSheet(line.leader);
      return line.leader && !leader?.leads ? "bad_leader" : line.reinforcement && leader?.threat.reinforcement === null ? "leader_not_bought" : null;
    };
    const submit = (/** @type {boolean} */ entersNow) => {
      const made = line();
      if (!made || fault(made)) return;
      Runner.act((step) => {
        const number = Scenes.addLine(step, made);
        if (entersNow) Scenes.enter(step, number);
      });
    };

    const [leading, price] = [Ui.box("div", "stack"), Ui.box("p", "faint")];
    const grouping = Ui.box("div", "stack", Ui.toggle(Ui.say("group"), true, (group) => change({ group })), leading);
    const trigger = Ui.text(Ui.say("encounter.arrives"), "", (trigger) => change({ trigger }));
    const change = (/** @type {Partial<typeof terms>} */ changes = {}) => {
      Object.assign(terms, changes);
      [grouping.hidden, leading.hidden, trigger.hidden] = [!asGroup(), !terms.group, terms.arrival !== "trigger"];
      const made = line();
      const problem = fault(made);
      Runner.refuse(problem ? Ui.say(problem) : "");
      price.textContent = made ? Cards.price(made) : "";
    };
    /** @type {(leader: Recruit | null) => void} */
    const lead = (leader) => {
      leadersOptions.clear();
      const pick = (/** @type {Listing} */ { id }) => Catalog.play(id).then(lead, (error) => Runner.refuse(error.message));
      Ui.fill(leading, ...(leader
        ? [Ui.box("div", "row", Ui.box("b", "", Ui.say("led_by", { name: leader.role.name })), Ui.button(Ui.say("no_leader"), () => lead(null))), Builder.options(leader, leadersOptions, change)]
        : [Builder.search("leader", Ui.say("find_leader"), ({ system }) => system === "2d20", pick)]));
      change({ leader });
    };

    const arrivals = ["at_start", ...(canReinforce ? ["reinforcement"] : []), "trigger"];
    Ui.panel(recruit.role.name, [
      Ui.stepper(Ui.say("count"), 1, (count) => change({ count }), 1, Builder.MOST),
      grouping,
      Builder.side(terms, (allegiance, commanded) => change({ allegiance, commanded })),
      Ui.choice(Ui.say("arrival"), arrivals.map((arrival) => [arrival, Ui.say(arrival)]), terms.arrival, (arrival) => change({ arrival })),
      trigger,
      npc && npc.threat.unexpected !== null && Ui.toggle(Ui.say("unexpected"), false, (unexpected) => change({ unexpected })),
      Builder.options(recruit, bought, change),
      price,
    ], isUnderWay && Ui.button(Ui.say("wait"), () => submit(false)), Ui.button(Ui.say(isUnderWay ? "bring_in" : "add"), () => submit(isUnderWay), { class: "primary" }));
    lead(null);
  },

  /** A scene's name, or who is in it. @param {Scene} scene */
  title({ name, lines }) {
    const cast = Object.values(lines).map(({ who, count }) => Roles.countedName(who, count));
    return name || cast.slice(0, Builder.NAMED).join(", ") || Ui.say("scene_name");
  },

  /** @type {(earlier: Earlier, ...buttons: Part[]) => HTMLElement} */
  earlierRow(earlier, ...buttons) {
    const { scene, left } = earlier;
    const title = Builder.title(scene);
    const time = new Date(left).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const state = scene.round ? Ui.say("round", { round: scene.round }) : Ui.say("setting_up");
    const label = `${Ui.say("reopen")}: ${title}`;
    return Ui.box(
      "div", "row earlier",
      Ui.box("p", "", Ui.box("b", "", title), Ui.box("span", "faint", `${state} · ${time}`)),
      ...buttons,
      Ui.button(Ui.say("reopen"), () => Runner.reopen(earlier), { "aria-label": label, class: "primary" }),
    );
  },

  /** @param {Earlier[]} scenes */
  listEarlier(scenes) {
    const askToForget = (/** @type {Earlier} */ earlier) => Ui.panel(
      Ui.say("forget_title", { name: Builder.title(earlier.scene) }),
      [Ui.box("p", "", Ui.say("forget_text"))],
      Ui.button(Ui.say("forget"), () => Runner.forget(earlier)),
    );
    const rows = scenes.map((earlier) => {
      const label = `${Ui.say("forget")}: ${Builder.title(earlier.scene)}`;
      return Builder.earlierRow(earlier, Ui.button("×", () => askToForget(earlier), { "aria-label": label }));
    });
    const help = Ui.box("p", "faint", Ui.say("earlier_help", { most: Journal.MOST_EARLIER }));
    Ui.panel(Ui.say("earlier"), [help, ...rows]);
  },

  /**
   * Asks before an encounter is opened from its start.
   * @param {Encounter} encounter
   * @param {Scene | null} present The scene that it would replace, if that was begun or edited.
   * @param {Earlier[]} earlierRuns The earlier scenes of this same encounter.
   * @param {() => void} onStart
   */
  askToOpen({ name }, present, earlierRuns, onStart) {
    const warning = present && Ui.say(present.round ? "replaces_begun" : "replaces_edited", {
      name: Builder.title(present), round: present.round, most: Journal.MOST_EARLIER,
    });
    Ui.panel(Ui.say("open_title", { name }), [
      warning && Ui.box("p", "", warning),
      earlierRuns.length && Ui.box("p", "", Ui.say("played_before")),
      ...earlierRuns.map((earlier) => Builder.earlierRow(earlier)),
    ], Ui.button(Ui.say(earlierRuns.length ? "start_again" : "replace_scene"), onStart, { class: "primary" }));
  },

  copyOut() {
    const scene = Runner.scene();
    const file = Page.make("textarea", { readonly: "", rows: "12", "aria-label": Ui.say("export") });
    const write = (/** @type {string} */ name) => (file.value = Toml.of(scene, name || Ui.say("scene_name")));
    const copy = Ui.button(Ui.say("copy"), async () => {
      file.select();
      // Where the clipboard is out of reach, as it is over plain HTTP, the text is left selected.
      await navigator.clipboard?.writeText(file.value).then(() => (copy.textContent = Ui.say("copied")), () => {});
    }, { class: "primary" });
    write(scene.name);
    Ui.panel(Ui.say("export"), [Ui.text(Ui.say("label.name"), scene.name, write), file, Ui.box("p", "faint", Ui.say("export_help"))], copy);
  },
};
