//! The list of rules. Each one's page is `rules/NAME.md` in this crate.

use crate::base::names;

/// How far a project may bend a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Always an error.
    Fixed,
    /// An error that an entry can waive and `[rules]` can soften.
    Waivable,
    /// A warning that `[rules]` can raise or turn off.
    Warning,
}

macro_rules! rules {
    ($($group:literal { $($variant:ident $name:literal $strictness:ident,)* })*) => {
        /// A kind of finding, which has a name and a page that explains it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $($($variant,)*)* }

        impl Rule {
            pub const ALL: &[Rule] = &[$($(Rule::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Rule::$variant => $name,)*)* }
            }

            /// Returns the heading that the rule is listed under.
            pub fn group(self) -> &'static str {
                match self { $($(Rule::$variant => $group,)*)* }
            }

            pub fn strictness(self) -> Strictness {
                match self { $($(Rule::$variant => Strictness::$strictness,)*)* }
            }

            /// Returns the rule's explanation, in Markdown.
            pub fn page(self) -> &'static str {
                match self { $($(Rule::$variant => include_str!(concat!("../../rules/", $name, ".md")),)*)* }
            }
        }
    };
}

rules! {
    "Any entry" {
        Syntax "syntax" Fixed,
        UnknownKey "unknown-key" Fixed,
        MissingKey "missing-key" Fixed,
        InvalidValue "invalid-value" Fixed,
        NotForKind "not-for-kind" Fixed,
        DuplicateId "duplicate-id" Fixed,
        DuplicateItem "duplicate-item" Fixed,
        UnknownReference "unknown-reference" Fixed,
        BadArgument "bad-argument" Fixed,
        ExtendsCycle "extends-cycle" Fixed,
        LimitExceeded "limit-exceeded" Fixed,
        SecretLeak "secret-leak" Fixed,
        SecretName "secret-name" Waivable,
        ConflictedCopy "conflicted-copy" Fixed,
        UnusedWaiver "unused-waiver" Warning,
        UnwornArmor "unworn-armor" Warning,
        MissingTable "missing-table" Warning,
        NearMiss "near-miss" Warning,
    }
    "2d20" {
        AttributeArray "attribute-array" Waivable,
        AttributePoints "attribute-points" Waivable,
        SkillSpread "skill-spread" Waivable,
        SkillPoints "skill-points" Waivable,
        TraitCount "trait-count" Waivable,
        FocusCount "focus-count" Waivable,
        AbilityCount "ability-count" Waivable,
        Feature "feature" Waivable,
        QualityMismatch "quality-mismatch" Waivable,
        StressMismatch "stress-mismatch" Waivable,
        HarmsMismatch "harms-mismatch" Waivable,
        ArmorMismatch "armor-mismatch" Waivable,
        CourageMismatch "courage-mismatch" Waivable,
        DamageMismatch "damage-mismatch" Waivable,
    }
    "Grunts and Squads" {
        GruntRating "grunt-rating" Waivable,
        SquadSize "squad-size" Waivable,
        SkillCount "skill-count" Waivable,
        SkillRating "skill-rating" Waivable,
        DefenseFloor "defense-floor" Waivable,
        SoakMismatch "soak-mismatch" Waivable,
    }
    "Crews" {
        CrewLevel "crew-level" Waivable,
        MemberLevel "member-level" Waivable,
        ExperienceMismatch "experience-mismatch" Waivable,
        FavoredJob "favored-job" Waivable,
        MemberAbilities "member-abilities" Waivable,
        AbilityLevel "ability-level" Waivable,
        UpgradeLevel "upgrade-level" Waivable,
        UpgradeType "upgrade-type" Waivable,
        UpgradeTier "upgrade-tier" Waivable,
        UpgradeChoices "upgrade-choices" Waivable,
        CohortTypes "cohort-types" Waivable,
        BandMismatch "band-mismatch" Waivable,
        HpMismatch "hp-mismatch" Waivable,
    }
    "Encounters" {
        GroupSize "group-size" Waivable,
        GroupLeader "group-leader" Waivable,
        Reinforcement "reinforcement" Waivable,
        Escalation "escalation" Waivable,
    }
}

impl Rule {
    pub fn named(name: &str) -> Option<Rule> {
        names::position(name, Self::names()).map(|place| Self::ALL[place])
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|rule| rule.name())
    }

    /// Returns the first line of the page: one sentence that says what the rule holds.
    pub fn summary(self) -> &'static str {
        self.page().lines().next().unwrap_or_default()
    }
}
