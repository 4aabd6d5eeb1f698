// Delete a reader's ReadingState if recording is off and nothing has been learnt
MATCH (:Reader {id: $reader})-[:KEEPS]->(state:ReadingState {recording: false}) WHERE state.learner IS NULL
DETACH DELETE state
