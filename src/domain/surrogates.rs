//! Half of a UTF-16 pair in JSON, as JavaScript writes a string that was cut inside an emoji.

/// The length of `\ud83d`.
const ESCAPE: usize = 6;

/// Turns each escape of half a pair, which no Rust string can hold, into that of U+FFFD.
pub fn replace_lone_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while let Some(skipped) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += skipped;
        at += match code_unit(&json[at..]) {
            Some(0xD800..0xDC00) if matches!(code_unit(&json[at + ESCAPE..]), Some(0xDC00..0xE000)) => {
                2 * ESCAPE
            }
            Some(0xD800..0xE000) => {
                json[at..at + ESCAPE].copy_from_slice(br"\ufffd");
                ESCAPE
            }
            // Past the escaped character, which may itself be a backslash.
            _ => 2,
        };
    }
}

fn code_unit(json: &[u8]) -> Option<u32> {
    let digits = json.strip_prefix(br"\u")?.get(..4)?;
    digits.iter().try_fold(0, |unit, digit| Some(unit * 16 + char::from(*digit).to_digit(16)?))
}
