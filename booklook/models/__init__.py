"""Models know nothing of Neo4j, files or printing. `contract.Model` says what each must do."""
