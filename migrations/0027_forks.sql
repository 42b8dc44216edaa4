CREATE TABLE runwire.forks (
    thread_id uuid PRIMARY KEY,
    origin_id uuid NOT NULL,
    source_id uuid,
    length integer NOT NULL,
    CONSTRAINT source_has_messages CHECK ((source_id IS NULL) = (length = 0))
);
CREATE INDEX forks_by_source ON runwire.forks (source_id, length, thread_id) WHERE source_id IS NOT NULL;
COMMENT ON TABLE runwire.forks IS
    'The threads that share messages: forks, and their originals. A row outlasts its thread until that is purged.';
COMMENT ON COLUMN runwire.forks.origin_id IS 'The first original. It names the lock of all these threads, also once it is gone.';
COMMENT ON COLUMN runwire.forks.source_id IS 'The thread that stores the last of its shared messages.';
COMMENT ON COLUMN runwire.forks.length IS 'How many of its first messages other threads store.';

-- A message that threads share cannot say whether it is parked.
CREATE TABLE runwire.parked_blocks (
    thread_id uuid,
    turn integer,
    blocks int4multirange NOT NULL,
    PRIMARY KEY (thread_id, turn)
);
COMMENT ON TABLE runwire.parked_blocks IS 'The positions of all parked messages of a thread, after each turn that has parked some.';
INSERT INTO runwire.parked_blocks
SELECT thread_id, turn, range_agg(blocks) OVER (PARTITION BY thread_id ORDER BY turn)
FROM (
    SELECT thread_id, coalesce(parked_in, 0) AS turn, range_agg(int4range(position, position, '[]')) AS blocks
    FROM runwire.messages WHERE parked GROUP BY 1, 2
) of_turn;
ALTER TABLE runwire.messages DROP parked, DROP parked_in;
COMMENT ON TABLE runwire.messages IS
    'The messages that each thread stores itself. runwire.messages_of adds those that it shares. They have no foreign key, and are removed through deleted_threads.';

-- These are shared and removed together with their messages.
ALTER TABLE runwire.chat_prompts DROP CONSTRAINT chat_prompts_thread_id_fkey;

DROP FUNCTION IF EXISTS runwire.storage_exceeded_by;
