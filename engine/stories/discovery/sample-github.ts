import type { ProcessFixture } from '../../protocol/world-fixture.ts'
import type { Fields } from '../../protocol/fields.ts'
import { SAMPLE_BRANCH } from '../../world/sample/project.ts'
import { DEFAULT_NOW } from '../../world/setting.ts'

const HOME_PAGE = 'https://github.com/dev/forecast'
const author = { login: 'dev', name: 'dev' }
const minutesAgo = (minutes: number): string => new Date(Date.parse(DEFAULT_NOW) - minutes * 60_000).toISOString()
const times = (age: number): Fields => ({
  createdAt: minutesAgo(age),
  startedAt: minutesAgo(age),
  updatedAt: minutesAgo(age / 2),
})

const CHECKS = [
  ['build', 'in_progress', '', 'pending'],
  ['test', 'completed', 'success', 'pass'],
  ['lint', 'completed', 'failure', 'fail'],
].map(([name = '', status = '', conclusion = '', bucket], index) => {
  const [id, ended] = [103 - index, conclusion ? minutesAgo(index) : null]
  const url = `${HOME_PAGE}/actions/runs/${id}`
  const shared = { name, workflowName: name, ...times(2 + 3 * index), completedAt: ended }
  return {
    run: {
      ...shared,
      status,
      conclusion,
      url,
      databaseId: id,
      number: id,
      attempt: 1,
      event: 'push',
      jobs: [],
      headBranch: SAMPLE_BRANCH,
      headSha: '4e1c9a7',
      displayTitle: 'Add a Fahrenheit option',
    },
    check: {
      ...shared,
      bucket,
      state: (conclusion || status).toUpperCase(),
      link: url,
      workflow: 'CI',
      description: '',
    },
    rollup: {
      ...shared,
      __typename: 'CheckRun',
      status: status.toUpperCase(),
      conclusion: conclusion.toUpperCase(),
      detailsUrl: url,
    },
  }
})

const threads = (kind: string, first: number, titles: string[]): Fields[] =>
  titles.map((title, index) => ({
    number: first - index,
    title,
    body: `${title}.`,
    url: `${HOME_PAGE}/${kind}/${first - index}`,
    state: 'OPEN',
    author,
    assignees: [author],
    labels: [{ name: 'enhancement', color: 'a2eeef' }],
    comments: [],
    milestone: null,
    repository: { name: 'forecast', nameWithOwner: 'dev/forecast' },
    ...times(90 + 600 * index),
  }))

const PULLS = threads('pull', 42, ['Add a Fahrenheit option', 'Cache the last answer']).map((pull, index) => ({
  ...pull,
  headRefName: index === 0 ? SAMPLE_BRANCH : 'cache-answers',
  headRefOid: '4e1c9a7',
  baseRefName: 'main',
  isDraft: index > 0,
  mergedAt: null,
  mergeable: 'MERGEABLE',
  mergeStateStatus: 'BLOCKED',
  reviewDecision: 'REVIEW_REQUIRED',
  reviews: [],
  latestReviews: [],
  reviewRequests: [],
  additions: 11,
  deletions: 4,
  changedFiles: 2,
  statusCheckRollup: CHECKS.map(({ rollup }) => rollup),
}))
const ISSUES = threads('issues', 40, ['Add a timeout', 'Encode the city', 'Describe the units'])
const RUNS = CHECKS.map(({ run }) => run)
const REPOSITORY = {
  name: 'forecast',
  nameWithOwner: 'dev/forecast',
  owner: author,
  url: HOME_PAGE,
  defaultBranchRef: { name: 'main' },
}

/** What `gh` knows of the sample project, by subcommand. */
const RECORDS: Record<string, Fields | Fields[] | undefined> = {
  'repo view': REPOSITORY,
  'pr list': PULLS,
  'pr view': PULLS[0],
  'pr checks': CHECKS.map(({ check }) => check),
  'search prs': PULLS,
  'issue list': ISSUES,
  'issue view': ISSUES[0],
  'search issues': ISSUES,
  'run list': RUNS,
  'run view': RUNS[0],
}

/** The answer to a `gh … --json FIELDS` command line. There is none when it asks for a field or a filter that is not here. */
export function githubFixture(argv: string[]): ProcessFixture | undefined {
  const valueOf = (...flags: string[]): string | undefined =>
    argv.find((_, index) => flags.includes(argv[index - 1] ?? ''))
  if (!/(^|\/)gh$/.test(argv[0] ?? '')) return undefined
  const subcommand = argv.slice(1, 3).join(' ')
  if (subcommand === 'auth status' || subcommand === '--version') return { argv, stdout: '' }
  const [records, fields, filter] = [RECORDS[subcommand], valueOf('--json')?.split(','), valueOf('--jq', '-q')]
  const [first] = [records ?? []].flat()
  if (!first || !fields?.every(field => field in first)) return undefined
  const pick = (record: Fields): Fields => Object.fromEntries(fields.map(field => [field, record[field]]))
  if (filter === undefined) return { argv, stdout: Array.isArray(records) ? records.map(pick) : pick(first) }
  return fields.includes(filter.slice(1)) && !Array.isArray(records)
    ? { argv, stdout: first[filter.slice(1)] }
    : undefined
}
