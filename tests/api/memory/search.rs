//! Search, in many scripts and on any database.

use super::*;

const NOTES: [&str; 12] = [
    "Allergies: peanuts",
    "Will runs the peanut farm",
    "来週、東京タワーに行きます",
    "京都で生まれた",
    "我养了一只猫，叫咪咪",
    "iPhone15を使う",
    "Живёт в МОСКВЕ",
    "Trinkt im CAFÉ Müller",
    "서울에서 일한다",
    "ชอบกินข้าวผัด",
    "ann@example.com\0'); --",
    "Allergic to cathode rays",
];

/// Each query, and the notes that it finds, in order. Of two that match as well, the shorter is first.
const QUERIES: [(&str, &[usize]); 22] = [
    ("what is the allergy", &[0, 11]),
    ("peanut allergy", &[0, 11, 1]),
    ("PEANUT", &[0, 1]),
    ("Will", &[1]),
    ("東京", &[2]),
    ("ﾀﾜｰ", &[2]),
    ("東京タワーはどこ", &[2, 3]),
    ("猫", &[4]),
    ("我的猫叫什么", &[4]),
    ("ＩＰＨＯＮＥ１５", &[5]),
    ("москве", &[6]),
    ("cafe", &[7]),
    ("mu\u{308}ller", &[7]),
    ("서울", &[8]),
    ("ข้าว", &[9]),
    ("ann@example.com", &[10]),
    ("example\0", &[10]),
    ("!farm & (:*", &[1]),
    ("'\\|", &[]),
    ("大阪", &[]),
    ("cat", &[]),
    ("zebra", &[]),
];

async fn check_search(node: &Client) {
    for note in NOTES {
        add(node, note).await;
    }
    for (query, expected) in QUERIES {
        let encoded: String = url::form_urlencoded::byte_serialize(query.as_bytes()).collect();
        let found = node.list(format!("/v1/memories?query={encoded}&limit=1")).await;
        let expected: Value = expected.iter().map(|index| NOTES[*index]).collect();
        assert_eq!(pluck(&found, "text"), expected, "{query}");
    }
}

#[tokio::test]
async fn search_finds_the_same_notes_whatever_the_databases_locale_and_needs_no_superuser() {
    scenario(CONFIG, async |app| {
        check_search(app).await;
        let role = format!("{}_owner", app.db.name);
        app.db.execute(&format!("CREATE ROLE {role} LOGIN")).await;
        for (name, options) in [
            ("latin", "ENCODING LATIN1"),
            ("turkish", "LOCALE_PROVIDER icu ICU_LOCALE 'tr' LOCALE 'C.UTF-8'"),
        ] {
            let name = format!("{}_{name}", app.db.name);
            app.db
                .execute(&format!("CREATE DATABASE {name} OWNER {role} TEMPLATE template0 {options}"))
                .await;
            let mut url: url::Url = app.db.url().parse().unwrap();
            url.set_path(&name);
            url.set_username(&role).unwrap();
            let node = app.add_node_with(|launch| launch.env("DATABASE_URL", url.as_str())).await;
            check_search(&node).await;
        }
    })
    .await;
}

#[tokio::test]
async fn a_partial_search_also_finds_part_of_a_word() {
    scenario("", async |app| {
        add(app, "Allergic to Peanuts").await;
        add(app, "Lives in Oslo").await;
        assert!(app.list("/v1/memories?query=pean").await.is_empty());
        let found = app.list("/v1/memories?query=pean&partial=true").await;
        assert_eq!(pluck(&found, "text"), json!(["Allergic to Peanuts"]));
    })
    .await;
}
