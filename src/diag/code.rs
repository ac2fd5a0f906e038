//! The table of rules. It feeds the checks, `explain`, SARIF and the reference page.
//!
//! Each rule's page in `codes/` is a summary line, an explanation, a wrong example and a right one.
//! The tests run both examples.

use crate::text::fold;

/// Whether a finding stops a pack from being used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Probably a mistake, but the pack can be used.
    Warning,
    /// The pack cannot be used until this is mended.
    Error,
}

impl std::fmt::Display for Severity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// The order in which a tile is checked. It reports only the first stage that it fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Form,
    Names,
    Ids,
    Edges,
    Connections,
    Limits,
    Drawing,
    Farms,
    Marks,
    Pictures,
    Pack,
    Advice,
}

macro_rules! rules {
    ($($variant:ident $name:literal $severity:ident $stage:ident,)*) => {
        /// A kind of mistake.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Code { $($variant),* }

        const RULES: &[Rule] = &[$(Rule {
            code: Code::$variant,
            name: $name,
            severity: Severity::$severity,
            stage: Stage::$stage,
            page: include_str!(concat!("codes/", $name, ".md")),
        }),*];
    };
}

struct Rule {
    code: Code,
    name: &'static str,
    severity: Severity,
    stage: Stage,
    page: &'static str,
}

rules! {
    Syntax "syntax" Error Form,
    UnknownKey "unknown-key" Error Form,
    BadValue "bad-value" Error Form,
    NewerFormat "newer-format" Error Form,
    UnknownName "unknown-name" Error Names,
    LateCity "late-city" Error Names,
    DuplicateId "duplicate-id" Error Ids,
    EdgeMismatch "edge-mismatch" Error Edges,
    UnconnectedSide "unconnected-side" Error Connections,
    SharedSide "shared-side" Error Connections,
    DanglingEnd "dangling-end" Error Connections,
    MissingHalfSide "missing-half-side" Error Connections,
    RepeatedHalfSide "repeated-half-side" Error Connections,
    TooComplex "too-complex" Error Limits,
    ImpossibleBridge "impossible-bridge" Error Drawing,
    Crossing "crossing" Error Drawing,
    AmbiguousLayout "ambiguous-layout" Error Drawing,
    FarmCount "farm-count" Error Farms,
    FarmMismatch "farm-mismatch" Error Farms,
    FarmCityMismatch "farm-city-mismatch" Error Farms,
    MisplacedMark "misplaced-mark" Error Marks,
    ImpossibleHint "impossible-hint" Error Pictures,
    NoLayout "no-layout" Error Pictures,
    MissingPicture "missing-picture" Error Pictures,
    BrokenPicture "broken-picture" Error Pictures,
    WrongAspectRatio "wrong-aspect-ratio" Error Pictures,
    OutsidePack "outside-pack" Error Pictures,
    MissingInclude "missing-include" Error Pack,
    RequiresCycle "requires-cycle" Error Pack,
    ConflictingDeclaration "conflicting-declaration" Error Pack,
    DuplicateStart "duplicate-start" Error Pack,
    TotalMismatch "total-mismatch" Error Pack,
    IllegalMove "illegal-move" Error Pack,
    LegalMove "legal-move" Error Pack,
    ScoreMismatch "score-mismatch" Error Pack,
    IdleSeparator "idle-separator" Warning Advice,
    UnstatedInnerFarm "unstated-inner-farm" Warning Advice,
    SharedHouse "shared-house" Warning Advice,
    UnclearSpaces "unclear-spaces" Warning Advice,
    LowResolution "low-resolution" Warning Advice,
    AlteredPicture "altered-picture" Warning Advice,
    PaintingSides "painting-sides" Warning Advice,
    PaintingFarms "painting-farms" Warning Advice,
    LookalikeMarks "lookalike-marks" Warning Advice,
    DuplicateTile "duplicate-tile" Warning Advice,
    NeverCompletes "never-completes" Warning Advice,
    UnusedDeclaration "unused-declaration" Warning Advice,
    UncountableMark "uncountable-mark" Warning Advice,
    MissingGlyph "missing-glyph" Warning Advice,
    FarFetchedFarms "far-fetched-farms" Warning Advice,
    IgnoredKey "ignored-key" Warning Advice,
    UnknownSwitch "unknown-switch" Warning Advice,
    UncheckedReference "unchecked-reference" Warning Advice,
    IdleDeduction "idle-deduction" Warning Advice,
    IdleRule "idle-rule" Warning Advice,
    UnusedTranslation "unused-translation" Warning Advice,
}

impl Code {
    pub fn all() -> impl Iterator<Item = Self> {
        RULES.iter().map(|rule| rule.code)
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = fold(name);
        Self::all().find(|code| code.name() == name)
    }

    fn rule(self) -> &'static Rule {
        &RULES[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.rule().name
    }

    pub fn severity(self) -> Severity {
        self.rule().severity
    }

    /// Whether the first release that read this format had this warning.
    pub fn is_as_old_as_the_format(self) -> bool {
        use Code::*;
        [
            IdleSeparator,
            UnstatedInnerFarm,
            SharedHouse,
            LowResolution,
            DuplicateTile,
            NeverCompletes,
            UnusedDeclaration,
            FarFetchedFarms,
            IgnoredKey,
            UnknownSwitch,
            UncheckedReference,
            IdleDeduction,
        ]
        .contains(&self)
    }

    pub fn stage(self) -> Stage {
        self.rule().stage
    }

    /// The rule's page of the manual, as Markdown.
    pub fn page(self) -> &'static str {
        self.rule().page
    }

    /// One sentence on what the rule detects.
    pub fn summary(self) -> &'static str {
        self.page().lines().next().unwrap_or_default()
    }
}
