import type { ProcessFixture } from '../../protocol/world-fixture.ts'
import type { Fields } from '../../protocol/fields.ts'
import { runFilter } from '../../world/programs/jq.ts'
import { noAnswer, NoAnswer, printLines, rowOf } from '../../world/programs/program.ts'
import { SAMPLE_BRANCH } from '../../world/sample/project.ts'
import { DEFAULT_NOW } from '../../world/setting.ts'
import { answerGraphql } from './answer-graphql.ts'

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
const RECORDS: Record<string, Fields | Fields[]> = {
  'repo view': REPOSITORY,
  'pr list': PULLS,
  'pr view': PULLS[0] as Fields,
  'pr checks': CHECKS.map(({ check }) => check),
  'search prs': PULLS,
  'issue list': ISSUES,
  'issue view': ISSUES[0] as Fields,
  'search issues': ISSUES,
  'run list': RUNS,
  'run view': RUNS[0] as Fields,
}

const USER = { ...author, __typename: 'User', url: 'https://github.com/dev' }
const inGraph = (type: string, thread: Fields): Fields => ({
  ...thread,
  __typename: type,
  id: `${type}_${String(thread.number)}`,
  author: USER,
  repository: REPOSITORY,
  closedAt: null,
})
const ROLLUP = { state: 'PENDING', contexts: CHECKS.map(({ rollup }) => rollup) }
const HEAD = { oid: '4e1c9a7', committedDate: minutesAgo(45), author: { user: USER }, statusCheckRollup: ROLLUP }
const pullRequests = PULLS.map(pull => ({
  ...inGraph('PullRequest', pull),
  statusCheckRollup: ROLLUP,
  commits: [{ commit: HEAD }],
  reviewThreads: [],
}))
const issues = ISSUES.map(issue => inGraph('Issue', issue))

/** The same, as `gh api graphql` has it. */
const GRAPH = {
  viewer: { ...USER, pullRequests, issues },
  repository: { ...REPOSITORY, pullRequests, issues, pullRequest: pullRequests[0], issue: issues[0] },
  search: ({ query }: Fields) => (/\b(is|type):issue\b/.test(String(query)) ? issues : pullRequests),
}

const valuesOf = (argv: string[], ...flags: string[]): string[] =>
  argv.filter((_, index) => flags.includes(argv[index - 1] ?? ''))

function dataFor(argv: string[]): unknown {
  const subcommand = argv.slice(1, 3).join(' ')
  if (subcommand === 'api user') return author
  if (subcommand === 'api graphql') {
    const given = valuesOf(argv, '-f', '-F', '--field', '--raw-field').map(field => field.split(/=(.*)/s))
    const { query, ...variables }: Fields = Object.fromEntries(given)
    return { data: answerGraphql(String(query), variables, GRAPH) }
  }
  const [records, fields] = [rowOf(RECORDS, subcommand), valuesOf(argv, '--json')[0]?.split(',') ?? noAnswer()]
  const pick = (record: Fields): Fields => Object.fromEntries(fields.map(field => [field, rowOf(record, field)]))
  return Array.isArray(records) ? records.map(pick) : pick(records)
}

/** The answer to a `gh` command line that prints JSON. There is none when it asks for a field or a filter that is not here. */
export function githubFixture(argv: string[]): ProcessFixture | undefined {
  if (!/(^|\/)gh$/.test(argv[0] ?? '')) return undefined
  if (/^(auth status|--version)$/.test(argv.slice(1, 3).join(' '))) return { argv, stdout: '' }
  try {
    const [data, [filter]] = [dataFor(argv), valuesOf(argv, '--jq', '-q')]
    if (filter === undefined) return { argv, stdout: data }
    const values = runFilter(filter, data).map(value => (typeof value === 'string' ? value : JSON.stringify(value)))
    return { argv, stdout: printLines(values) }
  } catch (error) {
    if (error instanceof NoAnswer) return undefined
    throw error
  }
}
