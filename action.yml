name: vmsslint
description: Checks Azure Virtual Machine Scale Sets, and says what a pull request does to them

inputs:
  paths:
    description: The folders and files to check, one on each line. By default, as `vmsslint check`.
    default: ""
  arguments:
    description: More arguments of `vmsslint check`, one on each line, such as `--fail-on=warning`.
    default: ""
  before-ref:
    description: The revision to compare with, or `none`. By default, a pull request's base.
    default: ""
  new-only:
    description: Whether a comparison reports only the findings that the change introduces.
    default: "false"
  working-directory:
    description: The top of the checkout.
    default: .
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: "true"
  comment-key:
    description: Tells the comments of several checks apart. By default, the job and the paths.
    default: ""
  comment-author:
    description: The login that a GitHub App's token comments as.
    default: github-actions[bot]
  token:
    description: The token to comment with.
    default: ${{ github.token }}
  version:
    description: The release to run. By default, that of this action.
    default: ""
  sha256:
    description: The sum of the runner's archive. By default, the one in the release's SHA256SUMS.
    default: ""
  releases:
    description: The URL that has a folder such as `v0.1.0` for each release. By default, this action's.
    default: ""

outputs:
  status:
    description: The exit status of `vmsslint check`.
    value: ${{ steps.check.outputs.status }}
  report:
    description: The path of the report in Markdown.
    value: ${{ steps.check.outputs.report }}

# Inputs reach the scripts only through the environment, so that no shell reads them as code.
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github/install"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_RELEASES: ${{ inputs.releases }}
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/integrations/github/check"'
      env:
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_BEFORE_REF: ${{ inputs.before-ref }}
        INPUT_NEW_ONLY: ${{ inputs.new-only }}
    - if: ${{ !cancelled() }}
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github/comment"'
      env:
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.check.outputs.report }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_COMMENT_AUTHOR: ${{ inputs.comment-author }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TOKEN: ${{ inputs.token }}
    - shell: bash
      run: exit "$STATUS"
      env:
        STATUS: ${{ steps.check.outputs.status }}
