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

#[tokio::test]
async fn formulas_become_mathml_and_prices_stay_text() {
    scenario("", async |app| {
        let tree = async |text: &str| app.post(PATH, json!({"texts": [text]})).await.expect(200)[0].clone();
        for text in ["$x_1$", r"\(a \text{ and } b\)", "$$\na\n=\nb < c\n$$", r"\[ \sum_i i \]"] {
            assert_eq!(tree(text).await[0]["children"][0]["tag"], "math", "{text}");
        }
        for text in [r"$\boxed{x^2}$", r"$$x \tag{1}$$"] {
            assert_eq!(tree(text).await[0]["children"][0]["tag"], "math", "{text}");
        }
        for text in ["$5 and $10", "$5-$10", "$HOME/$USER", r"$\unknown$", "$$ open"] {
            assert_eq!(tree(text).await, json!([{"tag": "p", "children": [text]}]));
        }
        assert_eq!(tree(r"\[1\]").await[0]["children"], json!(["[1]"]));
        assert_eq!(tree("`$x$`").await[0]["children"][0]["children"], json!(["$x$"]));
    })
    .await;
}

#[tokio::test]
async fn a_formula_that_nests_without_end_is_shown_as_written() {
    scenario("", async |app| {
        for opening in ["{", "x^{", r"\sqrt", r"\hat", r"\left(", r"\frac1", r"\boxed{", r"\begin{matrix}"] {
            let text = format!("$${} x$$", opening.repeat(2040 / opening.len()));
            let tree = app.post(PATH, json!({"texts": [text]})).await.expect(200);
            assert_eq!(tree[0][0]["children"], json!([text]), "{opening}");
        }
    })
    .await;
}
