import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, extname, join, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { isFile } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { openTranscript, subagentFiles } from '../../engine/transcript/open-transcript.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import { refuseLinks, workFolder } from '../output/work-folder.ts'
import { copyLines, copyNotes } from './copy-redacted.ts'
import { findTranscript } from './find-transcript.ts'
import { Redactor, type Replaced } from '../../engine/world/redaction/redactor.ts'

export type ImportOptions = { mod: string; name?: string; isForced: boolean }
export type Imported = {
  file: string
  lines: number
  subagents: number
  /** Lines that were not JSON. */
  leftOut: number
  replaced: Replaced
  warnings: string[]
}

const PLAIN_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}]([\p{L}\p{N}_.-]{0,78}[\p{L}\p{N}])?$/iu
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

function chooseName(source: string, given: string | undefined): string {
  const name = given?.replace(/\.jsonl$/, '') ?? basename(source, extname(source))
  if (PLAIN_NAME.test(name)) return name
  if (given === undefined) return safeName(name)
  throw new Problem(`"${given}" cannot be a fixture's name.`, { fix: 'Use letters, digits and hyphens.', exitCode: 2 })
}

/** Gives `work` a folder that is gone afterwards, even when the user interrupts it. */
async function inDraft<Result>(root: string, work: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = mkdtempSync(join(workFolder(root), 'import-'))
  const clear = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop)
    rmSync(draft, { recursive: true, force: true })
  }
  const stop = (signal: NodeJS.Signals): void => {
    clear()
    process.kill(process.pid, signal)
  }
  for (const signal of SIGNALS) process.prependListener(signal, stop)
  try {
    return await work(draft)
  } finally {
    clear()
  }
}

async function copySubagents(source: string, folder: string, redactor: Redactor) {
  const copied = { subagents: 0, leftOut: 0 }
  for (const file of subagentFiles(source)) {
    mkdirSync(folder, { recursive: true })
    copied.leftOut += (await copyLines(file, join(folder, basename(file)), redactor)).leftOut
    copied.subagents++
    const notes = file.replace(/\.jsonl$/, '.meta.json')
    if (isFile(notes)) copyNotes(notes, join(folder, basename(notes)), redactor)
  }
  return copied
}

function onlyMod(path: string): string {
  const [root, ...others] = findMods(path)
  if (root !== undefined && others.length === 0) return root
  throw new Problem('This folder holds several mods.', {
    place: { file: resolve(path) },
    fix: 'Name the one that the fixture is for.',
    exitCode: 2,
  })
}

/** Stores a redacted copy as `fixtures/NAME.jsonl`. Nothing is in place until all of it has been written. */
export async function importTranscript(given: string, { mod, name, isForced }: ImportOptions): Promise<Imported> {
  const source = findTranscript(given)
  const root = onlyMod(mod)
  const stem = join(root, 'fixtures', chooseName(source, name))
  const [file, agents] = [`${stem}.jsonl`, join(stem, 'subagents')]
  const refuseOverwrite = (): void => {
    const taken = isForced ? undefined : [file, agents].find(exists)
    if (taken === undefined) return
    const fix = 'Add --force to replace it, or choose another name with --name.'
    throw new Problem('This fixture exists already.', { place: { file: taken }, fix })
  }

  async function store(draft: string): Promise<Imported> {
    const { cwd, warnings } = openTranscript(source)
    const redactor = new Redactor({ cwd, home: homedir() })
    const [draftFile, draftAgents] = [join(draft, 'main'), join(draft, 'subagents')]
    const main = await copyLines(source, draftFile, redactor)
    const { subagents, leftOut } = await copySubagents(source, draftAgents, redactor)
    refuseOverwrite()
    mkdirSync(dirname(subagents > 0 ? agents : file), { recursive: true })
    if (exists(agents)) renameSync(agents, join(draft, 'replaced'))
    if (subagents > 0) renameSync(draftAgents, agents)
    renameSync(draftFile, file)
    return { file, ...main, subagents, leftOut: main.leftOut + leftOut, replaced: redactor.replaced, warnings }
  }

  try {
    refuseLinks(root, stem)
    refuseOverwrite()
    return await inDraft(root, store)
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (syscall === undefined) throw error
    throw new Problem(`The copy cannot be written (${code}).`, {
      place: { file },
      fix: 'Check that fixtures is a writable folder, and that the disk has room.',
    })
  }
}
