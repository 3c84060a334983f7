//! Python's classes of characters, where they are not Rust's.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// Python counts the four ASCII separators as white space.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

pub(super) fn ends_line(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Marks and Roman numerals are alphabetic in Rust, but are no letters.
pub(super) fn is_letter(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphabetic()
    } else {
        c.general_category_group() == GeneralCategoryGroup::Letter
    }
}

pub(super) fn is_titlecase(c: char) -> bool {
    !c.is_ascii() && c.general_category() == GeneralCategory::TitlecaseLetter
}

/// The decimal digits of any script, and those of Unicode's numeric type Digit, such as ² and ①.
pub(super) fn is_digit(c: char) -> bool {
    match c {
        '\0'..='\x7f' => c.is_ascii_digit(),
        '\u{B2}'..='\u{B3}'
        | '\u{B9}'
        | '\u{1369}'..='\u{1371}'
        | '\u{19DA}'
        | '\u{2070}'
        | '\u{2074}'..='\u{2079}'
        | '\u{2080}'..='\u{2089}'
        | '\u{2460}'..='\u{2468}'
        | '\u{2474}'..='\u{247C}'
        | '\u{2488}'..='\u{2490}'
        | '\u{24EA}'
        | '\u{24F5}'..='\u{24FD}'
        | '\u{24FF}'
        | '\u{2776}'..='\u{277E}'
        | '\u{2780}'..='\u{2788}'
        | '\u{278A}'..='\u{2792}'
        | '\u{10A40}'..='\u{10A43}'
        | '\u{10E60}'..='\u{10E68}'
        | '\u{11052}'..='\u{1105A}'
        | '\u{1F100}'..='\u{1F10A}' => true,
        _ => c.general_category() == GeneralCategory::DecimalNumber,
    }
}

/// Whether `repr` shows a character as it is.
pub(super) fn is_printable(c: char) -> bool {
    c == ' '
        || !matches!(
            c.general_category_group(),
            GeneralCategoryGroup::Other | GeneralCategoryGroup::Separator
        )
}
