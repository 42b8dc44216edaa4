//! Bedrock, Vertex AI and Azure.
