// The request in several forms, to take away.

import { endpoint, hasKey } from "./api.js";

const quoteForShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function curl({ q, strength, match, operator }) {
  return [
    `curl --get ${quoteForShell(endpoint("expand"))}`,
    hasKey() && '--header "X-API-Key: $TESA_API_KEY"',
    `--data-urlencode ${quoteForShell(`q=${q}`)}`,
    `--data strength=${strength} --data match=${match}`,
    `--data operator=${operator} --data dialect=elasticsearch`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

function python({ q, strength, match, operator }) {
  return [
    ...(hasKey() ? ["import os", ""] : []),
    "import requests",
    "",
    "response = requests.get(",
    `    ${JSON.stringify(endpoint("expand"))},`,
    `    params={"q": ${JSON.stringify(q)}, "strength": "${strength}", "match": "${match}", "operator": "${operator}", "dialect": "elasticsearch"},`,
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
