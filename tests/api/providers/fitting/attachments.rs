//! Each attachment goes as what it is, or leaves a note and a warning.

use super::*;

const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

async fn send(app: &App, wire: Wire, part: &Value) -> Answered {
    app.provider.push(wire.says("OK"));
    answered(app, &app.thread().await, json!({"input": [part], "model": wire.model()})).await
}

#[tokio::test]
async fn text_goes_as_text_and_a_picture_by_its_true_type_whatever_their_labels() {
    on_all_protocols("", async |app| {
        for (part, sent) in [
            (file("application/octet-stream", Some("notes.md"), "café".as_bytes()), r"File notes.md:\ncafé"),
            (file("application/vnd.ms-excel", Some("rows.csv"), b"a,b"), r"File rows.csv:\na,b"),
            (file("application/yaml", None, b"a: 1"), r"\na: 1"),
            (file("Text/CSV; charset=windows-1252", None, b"caf\xe9"), r"\ncafé"),
            (file("text/plain", None, b"\xff\xfeh\0\xe9\0"), r"\nhé"),
            (file("image/jpeg", None, PNG), "image/png"),
            (file("image/jpg", None, b"\xff\xd8\xff\xe0"), "image/jpeg"),
        ] {
            for wire in Wire::ALL {
                let run = send(app, wire, &part).await;
                assert_contains(body(&run.request), sent);
                assert!(run.warnings.is_empty());
            }
        }
    })
    .await;
}

#[tokio::test]
async fn other_files_go_where_the_protocol_takes_them() {
    on_all_protocols("", async |app| {
        for (part, forms) in [
            (file(DOCX, None, b"PK\x03\x04\0\0word"), [None, Some("document.docx"), None, None]),
            (
                file("audio/wav", None, b"RIFF\0\0\0\0WAVEfmt "),
                [Some("input_audio"), None, None, Some("audio/wav")],
            ),
            (file("image/bmp", None, b"BM\0\0\0\0"), [None; 4]),
        ] {
            for (wire, form) in Wire::ALL.into_iter().zip(forms) {
                let run = send(app, wire, &part).await;
                assert_contains(body(&run.request), form.unwrap_or("is left out"));
                assert_eq!(carries(&run.request, &part), form.is_some(), "{wire:?}");
                assert_eq!(run.warnings.len(), usize::from(form.is_none()));
            }
        }
    })
    .await;
}

#[tokio::test]
async fn a_picture_that_gemini_made_returns_to_it_with_its_signature() {
    on_all_protocols("", async |app| {
        let image = json!({"mimeType": "image/png", "data": picture("made.png")["data"]});
        let parts = json!([{"text": "OK"}, {"inlineData": image, "thoughtSignature": "SIGNED"}]);
        app.provider.push(
            Reply::sse().data(json!({"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}]})),
        );
        app.provider.push(Wire::Gemini.says("OK"));
        let thread = app.thread().await;
        answered(app, &thread, Wire::Gemini.ask()).await;
        assert_eq!(
            answered(app, &thread, Wire::Gemini.ask()).await.request.json["contents"][1]["parts"],
            parts
        );
        assert_contains(&answered(app, &thread, Wire::Chat.ask()).await.warnings[0], "m2 (image/png)");
    })
    .await;
}
