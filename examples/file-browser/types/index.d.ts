export type Entry = { name: string; isFolder: boolean }
export type Listing = { folder: string; entries: Entry[] }
export type OpenFile = { path: string; lines: string[] }
export type Offsets = { list: number; file: number }

declare module 'claude-code' {
  interface PluginState {
    'file-browser': { listing: Listing; file: OpenFile | null; offsets: Offsets }
  }
}
