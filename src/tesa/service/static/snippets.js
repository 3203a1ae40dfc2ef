// Text to take away: the request in several forms, and lines for the rules file.

import { endpoint, hasKey } from "./api.js";

const quoteForShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function curl({ q, strength }) {
  return [
    `curl --get ${quoteForShell(endpoint("expand"))}`,
    hasKey() && '--header "X-API-Key: $TESA_API_KEY"',
    `--data-urlencode ${quoteForShell(`q=${q}`)}`,
    `--data strength=${strength}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

function python({ q, strength }) {
  return [
    ...(hasKey() ? ["import os", ""] : []),
    "import requests",
    "",
    "response = requests.get(",
    `    ${JSON.stringify(endpoint("expand"))},`,
    `    params={"q": ${JSON.stringify(q)}, "strength": "${strength}"},`,
    ...(hasKey() ? ['    headers={"X-API-Key": os.environ["TESA_API_KEY"]},'] : []),
    "    timeout=2,",
    ")",
    "response.raise_for_status()",
    'query = response.json()["elasticsearch"]  # for es.search(index=..., query=query)',
  ].join("\n");
}

const FORMATS = {
  curl,
  python,
  dsl: (_, expansion) => JSON.stringify({ query: expansion.elasticsearch }, null, 2),
  lucene: (_, expansion) => expansion.lucene,
};

export const request = (state, expansion) => FORMATS[state.as](state, expansion);

// These are a rule's own punctuation, and no part of a term.
const forRule = (term) => term.replace(/<?->|[#^]/g, " ").replace(/\s+/g, " ").trim();

/** The word of a phrase that starts most like `spelling`. A typo is corrected before its phrase is looked up. */
function typedAs(spelling, phrase) {
  const words = phrase.toLowerCase().match(/\p{L}{5,}/gu) ?? [];
  for (let start = spelling.toLowerCase(); start; start = start.slice(0, -1)) {
    const word = words.find((word) => word.startsWith(start));
    if (word) return word === phrase.toLowerCase() ? phrase : word;
  }
  return phrase;
}

function linesFor({ term, from, sources }, concepts) {
  if ("spelling" in sources) {
    // To the graph, two spellings are one term, so there is no link to block.
    return concepts
      .filter((concept) => from.includes(concept.term))
      .flatMap(({ text }) => [text, typedAs(term, text)])
      .map((text) => `protect: ${forRule(text)}  # also stops its other additions`);
  }
  if (!from.length) return `block: ${forRule(term)}`;
  return from.map((origin) => `block: ${forRule(origin)} -> ${forRule(term)}`);
}

export function rules({ off }, { terms, concepts }) {
  const lines = terms.filter(({ term }) => off.includes(term)).flatMap((term) => linesFor(term, concepts));
  return [...new Set(lines)].join("\n");
}
