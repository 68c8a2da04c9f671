import type { Options } from "vmsslint";

/** The options that the page lets a user set. `Choices` in `web/src/workspace.rs` holds them. */
export interface Choices {
  whole_files: boolean;
  practice: boolean;
  provider: string | null;
  answers: [key: string, answer: string][];
}

/** The user's choices win over the host's options. A question that is `reopened` has no answer. */
export function withChoices(host: Options, choices: Choices, reopened?: string): Options {
  const answers = [...Object.entries(host.assume ?? {}), ...choices.answers];
  const assume = Object.fromEntries(answers.filter(([key]) => key !== reopened));
  const options = { ...host, assume };
  if (choices.whole_files) options.mode = "project";
  if (choices.practice) options.rules = { ...host.rules, practice: "on" };
  if (choices.provider !== null) options.provider_version = choices.provider;
  return options;
}
