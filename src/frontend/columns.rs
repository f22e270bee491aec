//! Text in a terminal's columns.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// `text` in at most `columns` columns, with an ellipsis if it had to be cut.
pub fn fit(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.graphemes(true).take_while(|character| {
        used += character.width();
        used < columns
    });
    kept.chain((columns > 0).then_some("…")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitting_keeps_characters_whole() {
        assert_eq!(fit("Zoe\u{308}", 3), "Zoe\u{308}");
        assert_eq!([fit("魚魚魚", 6), fit("魚魚魚", 4), fit("魚魚魚", 0)], ["魚魚魚", "魚…", ""]);
    }
}
