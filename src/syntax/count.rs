//! What a rule counts, as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{NameList, ShortOrLong};
use crate::diag::Spanned;
use crate::model::{Centre, Counted, Rank, State, Text, Whose};

/// Declares a table that has the keys of a count and some of its own. Serde's `flatten` would lose their places.
macro_rules! count_table {
    ($(#[$about:meta])* $name:ident as $title:literal { $($(#[$key_about:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, rename = $title, rename_all = "kebab-case")]
        pub(crate) struct $name {
            /// The sort of thing that is counted.
            pub count: Spanned<Counted>,
            /// Only the marks, features, figures or counters with one of these names.
            pub of: Option<NameList>,
            /// Only the marks or figures on features of these kinds.
            pub on: Option<NameList>,
            /// Only tiles that have all of these marks, sites or terrains, or features that bear all of these marks.
            pub with: Option<NameList>,
            /// Only features in this state, or what is on them.
            pub state: Option<Spanned<State>>,
            /// Whose figures: any player's unless given.
            pub whose: Option<Spanned<Whose>>,
            /// Where: "feature", "tiles", "linked", "table", or the footprint "around", "nearby", "beside",
            /// "diagonals", "cross" or one of your own. Unless given the feature, or without one the tile just laid.
            #[serde(rename = "in")]
            pub region: Option<Text>,
            /// What that is reckoned from: unless given the figure, or else the feature, or else the tile just laid.
            pub from: Option<Spanned<Centre>>,
            /// Only from those of its parts that bear all of these marks.
            pub marked: Option<NameList>,
            /// For "linked": only features of these kinds.
            pub to: Option<NameList>,
            /// For "linked": also what features of these kinds are linked to, however far.
            pub through: Option<NameList>,
            /// Whether each kind counts once, however many there are of it.
            pub different: Option<Spanned<bool>>,
            /// How many make one. The rest do not count.
            pub every: Option<Spanned<u32>>,
            /// The most that it comes to.
            pub up_to: Option<Spanned<u32>>,
            $($(#[$key_about])* pub $key: $type,)*
        }

        impl From<&$name> for WrittenCount {
            fn from(table: &$name) -> Self {
                let $name { count, of, on, with, state, whose, region, from, marked, to, through, different, every, up_to, .. } =
                    table.clone();
                Self { count, of, on, with, state, whose, region, from, marked, to, through, different, every, up_to }
            }
        }
    };
}

count_table! {
    /// Something that can be counted on the table.
    WrittenCount as "Count" {}
}

count_table! {
    /// Points for each of something on the table.
    WrittenTerm as "Each" {
        /// The points for each.
        points: Spanned<i32>,
    }
}

count_table! {
    /// A count that must lie within bounds. Without any, there must be at least one.
    WrittenCondition as "Condition" {
        /// The lower bound.
        at_least: Option<Spanned<u32>>,
        /// The upper bound.
        at_most: Option<Spanned<u32>>,
        /// How the player's count must compare with those of the others. For "most", it must be at least one.
        rank: Option<Spanned<Rank>>,
    }
}

/// A number, or one for each of something.
pub(crate) type WrittenAmount = Spanned<ShortOrLong<u32, WrittenCount>>;

/// Some spaces, as steps [east, south] from a tile as it is drawn. They turn with the tile.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Footprint")]
pub(crate) struct WrittenFootprint {
    /// One step each. [0, 0] is the space that they are reckoned from.
    #[serde(default)]
    pub spaces: Vec<Spanned<[i32; 2]>>,
    /// Steps that are repeated for as long as they land on tiles.
    #[serde(default)]
    pub lines: Vec<Spanned<[i32; 2]>>,
}
