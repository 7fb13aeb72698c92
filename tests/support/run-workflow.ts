import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parse } from 'yaml'
import { makeFolder } from './cli.ts'

/** What GitHub's own actions do, as far as a workflow can tell. Each gives its outputs. */
const ACTIONS = {
  'actions/checkout': () => ({}),
  'actions/setup-node': () => ({}),
  'actions/cache/restore'({ path, key }, { cache }) {
    const isHit = existsSync(join(cache, key))
    if (isHit) cpSync(join(cache, key), path, { recursive: true, verbatimSymlinks: true })
    return { 'cache-hit': isHit ? 'true' : '' }
  },
  'actions/cache/save'({ path, key }, { cache }) {
    cpSync(path, join(cache, key), { recursive: true, verbatimSymlinks: true })
  },
  'actions/upload-artifact'({ path }, { artifacts }) {
    artifacts[basename(path)] = readFileSync(path, 'utf8')
    return { 'artifact-url': `https://example.com/${basename(path)}` }
  },
}

function evaluate(expression, context) {
  const lookUp = path => JSON.stringify(path.split('.').reduce((value, key) => value?.[key], context) ?? '')
  const code = expression.replace(/\b(?:steps|inputs|runner)\.[\w.-]+/g, lookUp)
  return new Function('cancelled', `return ${code}`)(() => false)
}

const fill = (record = {}, context) =>
  Object.fromEntries(
    Object.entries(record).map(([name, value]) => [
      name,
      String(value).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context)),
    ]),
  )

function runScript(step, context, job, env) {
  const output = join(job.temp, 'output')
  writeFileSync(output, '')
  const { status, stdout, stderr } = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd: job.workspace,
    encoding: 'utf8',
    env: { ...job.env, ...env, ...fill(step.env, context), GITHUB_OUTPUT: output },
  })
  job.log += `## ${step.name}\n${stdout}${stderr}`
  job.hasFailed ||= status !== 0
  return Object.fromEntries([...readFileSync(output, 'utf8').matchAll(/^(.*?)=(.*)$/gm)].map(match => match.slice(1)))
}

function runAction(step, context, job) {
  const given = fill(step.with, context)
  if (!step.uses.startsWith('./')) return ACTIONS[step.uses.split('@')[0]](given, job)
  const folder = `${job.workspace}/${step.uses}`
  const { inputs, runs } = parse(readFileSync(join(folder, 'action.yml'), 'utf8'))
  const defaults = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default]))
  runSteps(runs.steps, job, { ...defaults, ...given }, { GITHUB_ACTION_PATH: folder })
}

function runSteps(steps, job, inputs, env) {
  const context = { inputs, runner: { temp: job.temp }, steps: {} }
  for (const step of steps) {
    const condition = (step.if ?? 'true').replace(/^\$\{\{|\}\}$/g, '')
    const isDue = (!job.hasFailed || condition.includes('cancelled()')) && evaluate(condition, context)
    const outputs = isDue ? (step.run ? runScript : runAction)(step, context, job, env) : {}
    context.steps[step.id] = { outputs, outcome: isDue ? 'ran' : 'skipped' }
  }
}

/** Runs the commands of the workflow in `workspace` as a runner would. `cache` is a folder that runs may share. */
export function runWorkflow(workspace, cache, env = {}) {
  const temp = makeFolder({ summary: '' })
  const job = { workspace, cache, temp, artifacts: {}, log: '', hasFailed: false }
  job.env = {
    ...process.env,
    ...env,
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    RUNNER_TEMP: temp,
    npm_config_prefer_offline: 'true',
  }
  const { jobs } = parse(readFileSync(join(workspace, '.github', 'workflows', 'modstage.yml'), 'utf8'))
  runSteps(jobs.check.steps, job)
  const { hasFailed, log, artifacts } = job
  return { hasFailed, log, artifacts, summary: readFileSync(join(temp, 'summary'), 'utf8') }
}
