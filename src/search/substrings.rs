//! Finding a text by any part of its words, whatever their case. An index of trigrams narrows the texts down.

use std::collections::BTreeSet;

/// A text or a query, in the form in which they are compared.
pub struct Terms {
    /// The case-folded text. A text matches if this field holds each word of the query.
    pub text: String,
    /// A number for each three letters in a row within a word. A text that matches has all the numbers of the query.
    pub trigrams: Vec<i32>,
}

impl Terms {
    pub fn of(text: &str) -> Self {
        // Case is folded letter by letter, so that a part of a word folds as it does within the word.
        let text: String = text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect();
        let mut trigrams = BTreeSet::new();
        for word in text.split_whitespace() {
            let letters: Vec<i32> = word.chars().map(|letter| letter as i32).collect();
            // Two trigrams may share a number. That is harmless, since the text is compared too.
            trigrams.extend(letters.windows(3).map(|it| (it[0] << 20) ^ (it[1] << 10) ^ it[2]));
        }
        Self { text, trigrams: trigrams.into_iter().collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_text_finds_it_in_either_case() {
        for text in ["Refund for order 7", "Straße ΟΔΟΣ", "東京の天気"] {
            let indexed = Terms::of(text);
            let starts = text.char_indices().map(|(start, _)| start);
            for part in starts.flat_map(|start| [&text[start..], &text[..start]]) {
                for query in [Terms::of(part), Terms::of(&part.to_uppercase())] {
                    assert!(indexed.text.contains(&query.text), "{part}");
                    assert!(query.trigrams.iter().all(|it| indexed.trigrams.contains(it)), "{part}");
                }
            }
        }
    }
}
