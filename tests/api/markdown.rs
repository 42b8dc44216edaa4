//! The trees that the console draws answers from.

use crate::support::*;

const PATH: &str = "/console/markdown";

#[tokio::test]
async fn html_stays_text_and_only_safe_addresses_are_kept() {
    scenario("", async |app| {
        let texts =
            ["<b>hi</b>\0 *you*", "[a](JaVaScript:alert(1))[b](/v1/me)![c](https://example.com/c.png)"];
        assert_eq!(
            app.post(PATH, json!({"texts": texts})).await.expect(200),
            json!([
                [{"tag": "p", "children": ["<b>hi</b>\0 ", {"tag": "em", "children": ["you"]}]}],
                [{"tag": "p", "children": [
                    {"tag": "a", "children": ["a"]},
                    {"tag": "a", "children": ["b"]},
                    {"tag": "img", "value": "https://example.com/c.png", "children": ["c"]},
                ]}],
            ])
        );
    })
    .await;
}

#[tokio::test]
async fn a_tree_stays_in_proportion_to_its_text() {
    scenario("", async |app| {
        let deep = format!("{}deep", "> ".repeat(20_000));
        let wide = format!("{}\n{}\n{}", "|a".repeat(500), "|-".repeat(500), "|b\n".repeat(500));
        for (text, kept) in [(deep, "deep"), (wide, "|b")] {
            let tree = app.post(PATH, json!({"texts": [text]})).await.expect(200).to_string();
            assert!(tree.contains(kept) && tree.len() < 2 * text.len(), "{} bytes", tree.len());
        }
        app.post(PATH, json!({"texts": ["a".repeat(256 * 1024 + 1)]})).await.error(413, "body_too_large");
        app.post(PATH, json!({"texts": vec![""; 201]})).await.error(413, "body_too_large");
    })
    .await;
}
