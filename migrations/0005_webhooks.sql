-- A pause or an end that a webhook has not yet taken. runwire.append queues it with the change itself.
CREATE TABLE runwire.webhook_deliveries (
    thread_id    uuid NOT NULL,
    turn         integer NOT NULL,
    id           uuid NOT NULL DEFAULT gen_random_uuid(),
    webhook      text NOT NULL,
    -- The run's state at a pause, which it may have left by now. An ended run has its own for good.
    paused_state bytea,
    attempts     integer NOT NULL DEFAULT 0,
    due_at       timestamptz NOT NULL DEFAULT now(),
    created_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (thread_id, turn, id),
    FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE
);
CREATE INDEX webhook_deliveries_due ON runwire.webhook_deliveries (webhook, due_at);
CREATE INDEX webhook_deliveries_by_age ON runwire.webhook_deliveries (created_at);
