import { expect, test } from "@playwright/test";
import { type Choices, withChoices } from "../web/ts/choices.ts";

const NONE: Choices = { whole_files: false, practice: false, provider: null, answers: [] };
const HOST = {
  provider_version: "3.0.0",
  new_only: true,
  rules: { "no-zones": "off" },
  assume: { image: "specialized", disk: "managed" },
} as const;

test("choices win over the host's options", () => {
  const answers: Choices["answers"] = [["image", "generalized"]];
  const choices = { whole_files: true, practice: true, provider: "4.0.0", answers };
  expect(withChoices(HOST, choices)).toEqual({
    mode: "project",
    provider_version: "4.0.0",
    new_only: true,
    rules: { "no-zones": "off", practice: "on" },
    assume: { image: "generalized", disk: "managed" },
  });
  expect(withChoices(HOST, NONE)).toEqual(HOST);
});

test("a question that is reopened loses the host's answer and the user's", () => {
  const choices: Choices = { ...NONE, answers: [["image", "generalized"]] };
  expect(withChoices(HOST, choices, "image").assume).toEqual({ disk: "managed" });
});
