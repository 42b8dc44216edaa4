-- Has a thread indexed again when the text that it is found by changes.
CREATE OR REPLACE FUNCTION runwire.index_again() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.is_indexed := false;
    RETURN NEW;
END $$;

-- Without a preview, any turn may bring the first message.
CREATE OR REPLACE TRIGGER index_again BEFORE UPDATE OF title, preview, last_turn ON runwire.threads FOR EACH ROW
    WHEN (OLD.is_indexed AND (NEW.title IS DISTINCT FROM OLD.title OR NEW.preview IS DISTINCT FROM OLD.preview OR NEW.preview IS NULL))
    EXECUTE FUNCTION runwire.index_again();
