-- The generations to search. Read from the top, this passes no row that has been deleted.
CREATE OR REPLACE VIEW runwire.live_generations AS
    SELECT number, first_move FROM runwire.generations ORDER BY number DESC LIMIT 2;
