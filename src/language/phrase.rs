//! Something to say, in no language yet.

/// A message of `languages/en.toml`, with a value for each of its variables.
macro_rules! phrase {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::Phrase::Message($id, vec![$((stringify!($name), $crate::language::Phrase::from($value))),*])
    };
}
pub(crate) use phrase;

/// Each noun is in the form that goes with its number, and is without that number.
#[derive(Debug, Clone)]
pub(crate) enum Phrase {
    Message(&'static str, Vec<(&'static str, Phrase)>),
    /// A mark, site, terrain or figure, or one of the game's own nouns, by its id.
    Word(String, u32),
    /// A piece or a title.
    Piece(String, u32),
    /// The same, but without a name of its own it is "wine counter".
    Counter(String, u32),
    /// `yes` if a word has been given a name. An id alone may be no noun.
    IsNamed(String),
    /// A designer's text, which their pack may translate.
    Text(String),
    /// The title of the design with this id.
    TileName(String),
    /// The same in every language: a label, or what a message selects by.
    Plain(String),
    Number(i64),
    /// With the ids of the messages that join two items, and the last two.
    List([&'static str; 2], Vec<Phrase>),
    Capitalised(Box<Phrase>),
}

impl Phrase {
    /// The number that a plural without one goes with. In Czech, 5 would give a genitive.
    pub const SEVERAL: u32 = 2;

    pub fn word(id: &str, number: u32) -> Self {
        Self::Word(id.to_owned(), number)
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    /// "3 spaces".
    pub fn counted(number: u32, id: &str) -> Self {
        Self::word(id, number).after(number)
    }

    /// A noun after the number that it goes with.
    pub fn after(self, number: u32) -> Self {
        phrase!("counted", n = number, things = self)
    }

    /// With an indefinite article, in a language that can give any noun one.
    pub fn one(self) -> Self {
        phrase!("one", thing = self)
    }

    pub fn capitalised(self) -> Self {
        Self::Capitalised(Box::new(self))
    }

    pub fn sentence(self) -> Self {
        phrase!("sentence", text = self.capitalised())
    }

    pub fn and(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(["comma", "and"], items.into_iter().collect())
    }

    pub fn or(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(["comma", "or"], items.into_iter().collect())
    }

    /// `joint` is the id of a message with the variables `first` and `next`.
    pub fn joined(joint: &'static str, items: impl IntoIterator<Item = Self>) -> Self {
        Self::List([joint; 2], items.into_iter().collect())
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self::Plain(text.to_owned())
    }
}

impl From<u32> for Phrase {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<i64> for Phrase {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Phrase {
    fn from(number: usize) -> Self {
        Self::Number(number as i64)
    }
}
