import { atom, read, update } from 'claude-code'
import type { EngineInterface, Register } from 'claude-code'
import type { Listing, OpenFile } from '../types'

const PANE = 'files'
const HEADER_ROWS = 2
const MOST_ENTRIES = 300
const MOST_CHARACTERS = 40_000

const listingAtom = atom({ plugin: 'file-browser', key: 'listing' } as const, { folder: '.', entries: [] } as Listing)
const fileAtom = atom({ plugin: 'file-browser', key: 'file' } as const, null as OpenFile | null)
const offsetsAtom = atom({ plugin: 'file-browser', key: 'offsets' } as const, { list: 0, file: 0 })

/** Where the list ends. Drawing sets it, and the scroll hook holds the pointer against it. */
let listColumns = 0

/** One control character, such as a colour escape in a log file, makes Claude Code refuse the whole pane. */
const clean = (text: string): string => text.replace(/[^\P{Cc}\t\n]/gu, '')
const shorten = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most - 1)}…` : text)

async function showFolder($: EngineInterface, folder: string): Promise<void> {
  const entries = (await $.fs.list(folder))
    .filter(({ name }) => !name.startsWith('.'))
    .map(({ name, kind }) => ({ name, isFolder: kind === 'dir' }))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name))
    .slice(0, MOST_ENTRIES)
  if (folder !== '.') entries.unshift({ name: '..', isFolder: true })
  await update($, listingAtom, () => ({ folder, entries }))
  await update($, offsetsAtom, offsets => ({ ...offsets, list: 0 }))
}

async function showFile($: EngineInterface, path: string): Promise<void> {
  const text = await $.fs.read(path).catch(() => 'This file cannot be read as text.')
  await update($, fileAtom, () => ({ path, lines: clean(text.slice(0, MOST_CHARACTERS)).trimEnd().split('\n') }))
  await update($, offsetsAtom, offsets => ({ ...offsets, file: 0 }))
}

function pathTo(folder: string, name: string): string {
  if (name === '..') return folder.split('/').slice(0, -1).join('/') || '.'
  return folder === '.' ? name : `${folder}/${name}`
}

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'browse', description: "Browse the project's files" })
    return next(e)
  })

  on('command.run', { command: 'browse' }, async $ => {
    await showFolder($, '.')
    await $.ui.open({ id: PANE, title: 'Files' })
    return {}
  })

  // Answering without next() keeps the pane still, so only the column under the pointer moves.
  on('ui.scroll', { requestId: PANE }, async ($, e, next) => {
    // A pane that overflows was drawn whole, for a surface that scrolls it itself.
    if (e.contentRows > e.bodyRows) return next(e)
    const column = e.pointer && e.pointer.column < listColumns ? 'list' : 'file'
    const rows = column === 'list' ? (await read($, listingAtom)).entries : (await read($, fileAtom))?.lines
    const last = Math.max(0, (rows?.length ?? 0) - (e.bodyRows - HEADER_ROWS))
    await update($, offsetsAtom, offsets => ({
      ...offsets,
      [column]: Math.min(last, Math.max(0, offsets[column] + e.by)),
    }))
    return {}
  }).catch(($, e, next) => next(e))

  on('ui.render', { component: 'Pane', requestId: PANE }, async ($, e) => {
    const { Box, Button, Code, Text } = $.ui.resolve(e)
    const { folder, entries } = await read($, listingAtom)
    const file = await read($, fileAtom)
    // Only the terminal is known to send a pointer. Elsewhere, draw every row and let the pane scroll as a whole.
    const isWindowed = e.surface === 'terminal'
    const offsets = isWindowed ? await read($, offsetsAtom) : { list: 0, file: 0 }
    const rows = isWindowed ? Math.max(1, e.props.scroll.bodyRows - HEADER_ROWS) : Infinity
    listColumns = Math.min(24, Math.max(12, Math.floor(e.props.bodyColumns / 3)))

    const heading = (text: string) => (
      <Box marginBottom={1}>
        <Text bold color="suggestion" wrap="truncate-start">
          {clean(text)}
        </Text>
      </Box>
    )
    return (
      <Box paddingLeft={1}>
        <Box flexDirection="column" alignItems="flex-start" width={listColumns} flexShrink={0}>
          {heading(folder === '.' ? 'Project' : folder)}
          {entries.slice(offsets.list, offsets.list + rows).map(({ name, isFolder }) => {
            const path = pathTo(folder, name)
            return (
              <Button
                key={path}
                plain
                dimColor={!isFolder && path !== file?.path}
                label={shorten(clean(isFolder ? `${name}/` : name), listColumns - 2)}
                onPress={() => (isFolder ? showFolder($, path) : showFile($, path))}
              />
            )
          })}
        </Box>
        <Box flexDirection="column" width={Math.max(0, e.props.bodyColumns - listColumns - 1)}>
          {heading(file?.path ?? 'No file')}
          {file ? (
            <Code
              source={file.lines.slice(offsets.file, offsets.file + rows).join('\n') || ' '}
              path={clean(file.path)}
              startLine={offsets.file + 1}
              wrap="truncate-end"
            />
          ) : (
            <Text dimColor>Pick one to read it here.</Text>
          )}
        </Box>
      </Box>
    )
  })
}
