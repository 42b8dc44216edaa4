//! `SKILL.md`: front matter with a name and a description, and then instructions.
//!
//! Front matter is often not valid YAML, as when a description has a colon. So only those two entries are read, each
//! by itself, and only a quoted or a block value is given to the YAML parser.

const MAX_BYTES: usize = 256 * 1024;
const MAX_NAME_CHARS: usize = 64;
/// The format allows 1,024, and published skills have more.
const MAX_DESCRIPTION_CHARS: usize = 4096;

pub struct Manifest {
    pub name: String,
    /// On one line.
    pub description: String,
    pub instructions: String,
}

/// The format asks for lowercase letters, digits and hyphens, but any name will do that is safe as a folder's.
pub fn is_name(name: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&name.chars().count())
        && name.starts_with(char::is_alphanumeric)
        && !name.contains(|c: char| c.is_control() || c == '/' || c == '\\')
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("it is larger than {} KiB; move details to further files", MAX_BYTES / 1024));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err("it is not UTF-8 text; save it as UTF-8".into());
        }
        let lines: Vec<&str> = text.trim_start().lines().collect();
        let is_fence = |line: &&str| line.trim_end() == "---";
        let begins_with_fence = lines.first().is_some_and(is_fence);
        let end = if begins_with_fence { lines.iter().skip(1).position(is_fence) } else { None };
        let Some(end) = end else {
            return Err("it must begin with a `name` and a `description` between two lines of `---`".into());
        };
        let front_matter = &lines[1..=end];

        let name = value_of(front_matter, "name")?;
        let name = name.split(" #").next().unwrap_or_default().trim_end().to_owned();
        if !is_name(&name) {
            return Err(format!(
                "`name` must have 1 to {MAX_NAME_CHARS} characters, start with a letter or digit, and have no slash"
            ));
        }
        let description = value_of(front_matter, "description")?;
        if description.chars().count() > MAX_DESCRIPTION_CHARS {
            return Err(format!("`description` has more than {MAX_DESCRIPTION_CHARS} characters"));
        }
        Ok(Self { name, description, instructions: lines[end + 2..].join("\n").trim().into() })
    }
}

/// Whether a line begins a top-level entry: one word, and then a colon.
fn is_entry(line: &str) -> bool {
    let Some((key, rest)) = line.split_once(':') else { return false };
    let is_word = !key.trim_end().contains(char::is_whitespace);
    is_word && (rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// The value of a top-level key, with single spaces between its words.
fn value_of(front_matter: &[&str], key: &str) -> Result<String, String> {
    let after_key = |line: &&str| {
        let (name, value) = line.split_once(':')?;
        (name.trim_end().trim_matches(['"', '\'']) == key).then(|| value.to_owned())
    };
    let mut entries =
        front_matter.iter().enumerate().filter_map(|(index, line)| Some((index, after_key(line)?)));
    let (index, first_line) = entries.next().ok_or_else(|| format!("its front matter has no `{key}`"))?;
    if entries.next().is_some() {
        return Err(format!("its front matter has `{key}` twice"));
    }
    let further: Vec<&str> =
        front_matter[index + 1..].iter().copied().take_while(|line| !is_entry(line)).collect();
    let is_block = first_line.trim_start().starts_with(['|', '>']);
    // A value goes on up to the next key, even if its writer has not indented it.
    let is_comment =
        |line: &str| if is_block { line.starts_with('#') } else { line.trim_start().starts_with("# ") };
    let further = further.into_iter().filter(|line| !is_comment(line));
    let written = further.fold(first_line, |text, line| text + "\n  " + line.trim_start());

    let parsed = if written.trim_start().starts_with(['"', '\'', '|', '>']) {
        yaml_serde::from_str::<(String,)>(&format!("- {}\n", written.trim_start())).ok()
    } else {
        None
    };
    let value = parsed.map_or(written, |(value,)| value);
    let words: Vec<&str> =
        value.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { Err(format!("`{key}` is empty")) } else { Ok(words.join(" ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn front_matter_is_read_as_people_write_it() {
        for (entry, description) in [
            ("description: Use when: asked, see #12", "Use when: asked, see #12"),
            ("description: One\n  two\nlicense: MIT", "One two"),
            (
                "description: Use when:\n- one\nhttp://a two\n  # old: text\nlicense: MIT",
                "Use when: - one http://a two",
            ),
            ("description: \"One\ntwo\"", "One two"),
            ("description: >-\n  One\n\n  two: three\n# A comment", "One two: three"),
            ("description: |\n    One\n    ---x", "One ---x"),
            ("description:\n  \"One \\\"two\\\"\"", "One \"two\""),
            ("description: 'It''s' # A comment", "It's"),
            ("description: \"Smart\" quotes: yes", "\"Smart\" quotes: yes"),
            ("hint: [a] [b]\nmetadata:\n  name: other\ndescription: [Beta] 7", "[Beta] 7"),
        ] {
            let clean = format!("---\nname: pdf # Its name\n{entry}\n---\n\n# PDF\n---\nRead it.\n");
            let windows = format!("\u{feff}{}", clean.replace("---\n", "--- \n").replace('\n', "\r\n"));
            let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [clean.as_bytes(), windows.as_bytes(), &utf16] {
                let manifest = Manifest::parse(bytes).unwrap();
                assert_eq!((manifest.name.as_str(), manifest.description.as_str()), ("pdf", description));
                assert_eq!(manifest.instructions.replace("--- ", "---"), "# PDF\n---\nRead it.");
            }
        }
    }

    #[test]
    fn a_manifest_that_cannot_be_used_names_the_cause() {
        let long = format!("---\nname: a\ndescription: {}\n---", "x".repeat(5000));
        for (bytes, cause) in [
            (&b""[..], "must begin with"),
            (b"# PDF\n---\n", "must begin with"),
            (b"---\nname: a\ndescription: b", "must begin with"),
            (b"---\n---", "no `name`"),
            (b"---\nname: a\ndescription: ''\n---", "`description` is empty"),
            (b"---\nname: a\nname: b\n---", "twice"),
            (b"---\nname: a/b\n---", "no slash"),
            (b"---\nname: caf\xe9\n---", "not UTF-8"),
            (long.as_bytes(), "more than 4096"),
        ] {
            assert!(Manifest::parse(bytes).err().unwrap().contains(cause), "{cause}");
        }
    }
}
