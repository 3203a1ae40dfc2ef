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

export function rules({ off }, { terms }) {
  const lines = ({ term, from }) =>
    from.length ? from.map((origin) => `block: ${forRule(origin)} -> ${forRule(term)}`) : `block: ${forRule(term)}`;
  return terms.filter(({ term }) => off.includes(term)).flatMap(lines).join("\n");
}
