//! Chats that an earlier release has stored.

use super::*;
use crate::releases::fixture::{CHAT_REQUEST, CONFIG, DUMP, Release};

#[tokio::test]
async fn a_releases_chat_opens_on_a_new_device_and_goes_on_from_its_old_one() {
    let release = Release::named("927baa3");
    let checks = async |app: &App| {
        let chats = app.list("/v1/chats").await;
        assert_eq!(
            ["id", "agent", "preview"].map(|field| pluck(&chats, field)),
            [["chat"], ["default"], ["Hello"]].map(|it| json!(it))
        );
        let loaded = history(app).await;
        let saved = release.read(CHAT_REQUEST).parse::<Value>().unwrap()["messages"].clone();
        assert_eq!(loaded[1]["id"], saved[1]["id"]);

        answered(send_copy(app, &loaded, user("new"))).await;
        answered(send_copy(app, &[saved.as_array().unwrap(), &loaded[3..]].concat(), user("old"))).await;
        answered(send(app, user("single"))).await;
        let texts =
            ["Hello", "Hi there", "How are you?", "Very well", "new", "OK", "old", "OK", "single", "OK"];
        assert_eq!(versions(app).await, json!([texts]));

        let mut edited = user("Bye");
        edited["id"] = saved[2]["id"].clone();
        answered(send_copy(app, &saved.as_array().unwrap()[..2], edited)).await;
        assert_eq!(versions(app).await, json!([["Hello", "Hi there", "Bye", "OK"], texts]));
        app.delete("/v1/chats/chat").await.expect(204);
        assert_eq!(versions(app).await, json!([]));
    };
    Setup::new(&release.read(CONFIG)).restore(release.read(DUMP)).run(checks).await;
}
