-- The id under which a fork shows a message of its original: the fork's own id, with the position as its last bytes.
CREATE OR REPLACE FUNCTION runwire.shared_message_id(fork uuid, block integer) RETURNS uuid LANGUAGE sql IMMUTABLE
RETURN encode(substring(uuid_send(fork) FOR 12) || int4send(block), 'hex')::uuid;
