//! Halves of UTF-16 pairs in JSON. A server that cuts its text by UTF-16 units sends an emoji as two escapes
//! in two events, neither of which would parse.

use std::borrow::Cow;

const ESCAPE_BYTES: usize = 6;
const REPLACEMENT: &[u8] = br"\ufffd";

struct Half {
    at: usize,
    is_high: bool,
}

impl Half {
    fn escape<'a>(&self, json: &'a [u8]) -> &'a [u8] {
        &json[self.at..self.at + ESCAPE_BYTES]
    }

    fn awaits_low(&self, json: &[u8]) -> bool {
        self.is_high && json.get(self.at + ESCAPE_BYTES) == Some(&b'"')
    }

    fn lacks_high(&self, json: &[u8]) -> bool {
        !self.is_high && json[..self.at].ends_with(b"\"")
    }
}

/// Whether a string ends in the first half of a pair, which the next event may complete.
pub fn ends_in_half(json: &[u8]) -> bool {
    halves(json).iter().any(|half| half.awaits_low(json))
}

/// Moves the half that ends a string of `first` to its other half in `second`, if that has one.
pub fn rejoin(first: &[u8], second: &[u8]) -> Option<[Vec<u8>; 2]> {
    let high = halves(first).into_iter().find(|half| half.awaits_low(first))?.escape(first);
    halves(second).iter().any(|half| half.lacks_high(second)).then(|| {
        [
            rewrite(first, |half| half.awaits_low(first).then(Vec::new)).into(),
            rewrite(second, |half| half.lacks_high(second).then(|| [high, half.escape(second)].concat()))
                .into(),
        ]
    })
}

/// Replaces each half that stands alone, which no Rust string can hold, with U+FFFD.
pub fn replace_halves_in_place(json: &mut [u8]) {
    for Half { at, .. } in halves(json) {
        json[at..at + ESCAPE_BYTES].copy_from_slice(REPLACEMENT);
    }
}

/// The same for borrowed bytes, which are copied only if they have one.
pub fn replace_halves(json: &[u8]) -> Cow<'_, [u8]> {
    rewrite(json, |_| Some(REPLACEMENT.to_vec()))
}

fn rewrite(json: &[u8], replacement: impl Fn(&Half) -> Option<Vec<u8>>) -> Cow<'_, [u8]> {
    let mut changed = Vec::new();
    let mut copied = 0;
    for half in halves(json) {
        if let Some(new) = replacement(&half) {
            changed.extend(json[copied..half.at].iter().chain(&new));
            copied = half.at + ESCAPE_BYTES;
        }
    }
    if copied == 0 { json.into() } else { [&changed, &json[copied..]].concat().into() }
}

fn halves(json: &[u8]) -> Vec<Half> {
    let unit = |at: usize| {
        let digits = json.get(at..at + ESCAPE_BYTES)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut found = Vec::new();
    let mut next = 0;
    for at in memchr::memchr_iter(b'\\', json) {
        if at < next {
            continue;
        }
        next = at + 2;
        match unit(at) {
            Some(0xD800..=0xDBFF) if matches!(unit(at + ESCAPE_BYTES), Some(0xDC00..=0xDFFF)) => {
                next = at + 2 * ESCAPE_BYTES;
            }
            Some(half @ 0xD800..=0xDFFF) => found.push(Half { at, is_high: half < 0xDC00 }),
            _ => {}
        }
    }
    found
}
