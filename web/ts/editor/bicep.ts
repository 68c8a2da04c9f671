/** Syntax colours for Bicep. */

import { StreamLanguage, type StringStream } from "@codemirror/language";

/** What is open, innermost last: a quote, a comment, or a brace of code. */
type Open = ("'" | "'''" | "/*" | "{" | "${")[];

const DECLARATION =
  /^(?:param|var|resource|module|output|type|func|import|using|extends|metadata|targetScope|extension)\b(?=\s+[^:\s])/;

function code(stream: StringStream, open: Open): string | null {
  const startsLine = stream.string.slice(0, stream.pos).trim() === "";
  if (stream.eatSpace()) return null;
  if (stream.match(/^(?:\/\/|#).*/)) return "comment";
  for (const opener of ["'''", "'", "/*", "{"] as const) {
    if (stream.match(opener)) {
      open.push(opener);
      return { "'''": "string", "'": "string", "/*": "comment", "{": null }[opener];
    }
  }
  if (stream.eat("}")) return open.pop() === "${" ? "string" : null;
  if (startsLine && stream.match(DECLARATION)) return "keyword";
  if (startsLine && stream.match(/^\w+(?=:)/)) return "propertyName";
  if (stream.match(/^(?:@[\w.]+|(?:if|for|in|existing|from|as)\b)/)) return "keyword";
  if (stream.match(/^(?:true|false|null)\b/)) return "bool";
  if (stream.match(/^\d+/)) return "number";
  if (!stream.match(/^\w+/)) stream.next();
  return null;
}

function token(stream: StringStream, open: Open): string | null {
  const innermost = open.at(-1);
  if (innermost === "'") {
    stream.match(/^(?:\\.?|\$(?!\{)|[^'\\$])*/);
    if (stream.match("${")) open.push("${");
    // A string that is not closed ends with its line.
    else if (stream.eat("'") || stream.eol()) open.pop();
    return "string";
  }
  if (innermost !== "'''" && innermost !== "/*") return code(stream, open);
  if (stream.match(innermost === "/*" ? /^.*?\*\// : /^.*?'{3,}/)) open.pop();
  else stream.skipToEnd();
  return innermost === "/*" ? "comment" : "string";
}

export const bicep = StreamLanguage.define<Open>({
  name: "bicep",
  startState: () => [],
  copyState: (open) => [...open],
  token,
  languageData: { commentTokens: { line: "//" } },
});
