# A Neo4j for BookLook, in place of the one that it runs by itself. See docs/operating.md.
services:
  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it to a password of at least 8 characters}
      # For `booklook analyse`. The image downloads the version that suits it, and lifts its restrictions on `gds.*`.
      NEO4J_PLUGINS: '["graph-data-science"]'
      # The image reads `_` as a dot and `__` as an underscore.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
    volumes:
      - data:/data

volumes:
  data:
