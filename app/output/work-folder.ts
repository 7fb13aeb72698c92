import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, relative, sep } from 'node:path'
import { SCHEMA_NAMES, schemaFile, WORK_FOLDER } from '../../engine/loader/schema-files.ts'
import { Problem } from '../../engine/protocol/problem.ts'

/** A checkout can hold a link that leads anywhere, so nothing is written or removed through one. */
export function refuseLinks(root: string, folder: string): void {
  let path = root
  for (const part of relative(root, folder).split(sep).filter(Boolean)) {
    path = join(path, part)
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new Problem('This is a symbolic link, and modstage does not write through one', {
        place: { file: path },
        fix: 'Replace it with a real folder.',
      })
    }
  }
}

function refreshSchemas(root: string): void {
  for (const name of SCHEMA_NAMES) {
    const file = schemaFile(name, root)
    const current = readFileSync(createRequire(import.meta.url).resolve(`modstage/schemas/${name}.json`))
    if (lstatSync(file, { throwIfNoEntry: false })?.isFile() && current.equals(readFileSync(file))) continue
    rmSync(file, { force: true })
    writeFileSync(file, current)
  }
}

/** Makes `.modstage/` in `root`, where diffs, reports and the JSON Schemas go. It ignores itself in git. */
export function workFolder(root: string): string {
  const folder = join(root, WORK_FOLDER)
  refuseLinks(root, folder)
  mkdirSync(folder, { recursive: true })
  if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n')
  refreshSchemas(root)
  return folder
}

/** Writes a file under `root` in one step: whenever the process is killed, the file is the old one or the new one. */
export function writeWhole(root: string, file: string, content: string | Uint8Array): void {
  refuseLinks(root, dirname(file))
  const draft = join(workFolder(root), `draft-${process.pid}`)
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(draft, content)
    renameSync(draft, file)
  } catch (error) {
    rmSync(draft, { force: true })
    throw new Problem(`This file cannot be written (${(error as NodeJS.ErrnoException).code})`, {
      place: { file },
      fix: 'Check that its folder is writable and that the disk has room.',
    })
  }
}
