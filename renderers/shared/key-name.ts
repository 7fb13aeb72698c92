type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey' | 'isComposing'>

const NAMES: Record<string, string | undefined> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  PageUp: 'pageup',
  PageDown: 'pagedown',
  Home: 'home',
  End: 'end',
  Tab: 'tab',
  Enter: 'return',
  Escape: 'escape',
  Backspace: 'backspace',
  Delete: 'delete',
}

/** A key's name as a story's `key` step spells it. Nothing for a key that belongs to the browser or to an IME. */
export function keyName({ key, code, ctrlKey, altKey, shiftKey, metaKey, isComposing }: KeyPress): string | undefined {
  if (metaKey || isComposing) return undefined
  const named = NAMES[key]
  if (named === undefined && [...key].length !== 1) return undefined
  // AltGr arrives as ctrl+alt, with the character that it types.
  if (named === undefined && ctrlKey && altKey) return key
  // Option on a Mac changes the character, so the letter comes from the key's place.
  const letter = altKey ? /^Key([A-Z])$/.exec(code)?.[1]?.toLowerCase() : undefined
  const name = named ?? letter ?? (key === ' ' ? 'space' : key)
  return [ctrlKey && 'ctrl', altKey && 'alt', shiftKey && named && 'shift', name].filter(Boolean).join('+')
}
