// Opens Browser with a query in its editor, and the query's parameters set.
//
// Browser's own links can carry one or the other, and it draws nothing for a script that holds both. So the parameters
// become its "initial command", which it runs at each login. They arrive in the fragment, which no server sees.
// Any site can link here: take a query's name and plain values, and never Cypher.

const SETTINGS = "neo4j.settings";

function word(text) {
  if (!/^\w[\w-]*$/.test(text)) throw new Error(`expected a name, got ${text}`);
  return text;
}

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || ["number", "boolean"].includes(typeof value)) return String(value);
  return `"${String(value).replace(/[^\w .]/g, escaped)}"`;
}

function escaped(character) {
  // Cypher resolves \u before it looks for the end of a string, so these two must not be written that way.
  if ('"\\'.includes(character)) return `\\${character}`;
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function settingCommand(values) {
  const names = Object.keys(values).map(word);
  const columns = names.map((name) => `${literal(values[name])} AS ${name}`);
  return `:param [{${names.join(", ")}}] => { RETURN ${columns.join(", ")} }`;
}

const { query, values } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
// "Connect result nodes" buries a square under every other tie between its corners. It is off until the user says so.
const settings = { autoComplete: false, ...JSON.parse(localStorage.getItem(SETTINGS)) };
localStorage.setItem(SETTINGS, JSON.stringify({ ...settings, initCmd: settingCommand(values) }));

const text = await (await fetch(`queries/${word(query)}.cypher`)).text();
const login = new URLSearchParams(location.search).get("dbms");
location.replace(`../?${new URLSearchParams({ dbms: login, cmd: "edit", arg: text.trim() })}`);
