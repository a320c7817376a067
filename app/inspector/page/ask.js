// Puts questions to the nodes, and merges their answers.

export class Unauthorised extends Error {}

export function keepToken(token) {
  sessionStorage.setItem("token", token);
}

// The token leaves the address, so that it is not passed on with a screenshot or a link.
const given = new URLSearchParams(location.hash.slice(1)).get("token");
if (given) {
  keepToken(given);
  history.replaceState(null, "", location.pathname);
}

function merge(parts) {
  const whole = {};
  for (const part of parts) {
    for (const [key, value] of Object.entries(part)) {
      if (!(key in whole)) whole[key] = value;
      else if (Array.isArray(value)) whole[key] = whole[key].concat(value);
      else if (key.endsWith("count")) whole[key] += value;
    }
  }
  return whole;
}

// Each answer has every node's lists joined and its counts added up. It also has `parts`, which are
// the nodes' own answers, and `silent`, the names of the nodes that gave none.
export async function ask(...questions) {
  const response = await fetch("ask", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      Authorization: `Bearer ${sessionStorage.getItem("token") ?? ""}`,
    },
    body: JSON.stringify({ questions }),
  });
  if (response.status === 401) throw new Unauthorised();
  if (!response.ok) throw new Error(await response.text());
  const { nodes } = await response.json();
  const silent = nodes.filter((each) => !each.answers).map((each) => each.node);
  return questions.map((_, at) => {
    const parts = nodes
      .filter((each) => each.answers)
      .map((each) => ({ ...each.answers[at], node: each.node }));
    return { ...merge(parts), parts, silent };
  });
}

// The last `most` of several nodes' events.
export function latest(events = [], most) {
  return events.sort((a, b) => (a.time ?? 0) - (b.time ?? 0)).slice(-most);
}
