//! Chats on several devices.
