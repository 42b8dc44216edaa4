//! An HTTP tool's answer that is not UTF-8 text, and files whose first bytes or names mislead.

use crate::support::*;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

#[tokio::test]
async fn an_answer_is_an_image_text_or_a_note_by_its_bytes() {
    scenario("[agents.default]\ntools = ['get']\n[tools.get]", async |app| {
        let cases: [(&str, &[u8], &str); 6] = [
            ("image/png", PNG, "data:image/png;base64,iVBORw0KGgo"),
            ("application/octet-stream", PNG, "data:image/png;base64,iVBORw0KGgo"),
            ("application/pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "[left out: application/pdf"),
            ("", b"\0\xff\x01", "[left out: application/octet-stream"),
            ("text/plain; charset=iso-8859-1", b"Troms\xf8", "Tromsø"),
            ("", b"BMI is 22", "BMI is 22"),
        ];
        for (label, body, seen) in cases {
            app.tools.push(Reply::status(200).header("content-type", label).bytes(body));
            app.provider.push(Chat::new().call("get", json!({})));
            assert_eq!(app.run(json!({"input": "Go"})).await["status"], "completed");
            assert_contains(app.provider.requests().pop().unwrap().json.to_string(), seen);
        }
    })
    .await;
}

#[tokio::test]
async fn an_upload_has_its_real_name_and_type() {
    scenario("", async |app| {
        let upload = async |names: &str, content: &str| {
            let body = format!(
                "--b\r\nContent-Disposition: form-data; name=file; {names}\r\n\r\n{content}\r\n--b--\r\n"
            );
            let call = app
                .request(Method::POST, "/v1/files")
                .header("content-type", "multipart/form-data; boundary=b");
            call.body(body).await.expect(201)
        };
        let of_dotnet = r#"filename="=?utf-8?B?w6VyLmRvY3g=?="; filename*=utf-8''%C3%A5r.docx"#;
        let file = upload(of_dotnet, "PK\u{3}\u{4}\0\0\0\0").await;
        assert_eq!(file["filename"], "år.docx");
        assert_contains(text(&file["media_type"]), "wordprocessingml");

        let file = upload(r#"filename="notes.txt""#, "%PDF-1.4 is how such a file starts").await;
        app.run(json!({"input": [{"type": "file", "file_id": file["id"]}]})).await;
        assert_contains(
            text(&app.provider.request(0).await.last_message()["content"]),
            "how such a file starts",
        );
    })
    .await;
}
