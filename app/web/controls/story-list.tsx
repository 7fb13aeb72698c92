import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { IndexedMod } from '../../wire/messages.ts'
import { Icon } from '../parts/icon.tsx'
import { WhileConnected } from '../parts/while-connected.tsx'
import { openStory } from '../state/actions.ts'
import { send } from '../state/connection.ts'
import { useStore } from '../state/store.ts'

const MOST_SHOWN = 300

function matching(mods: IndexedMod[], search: string): IndexedMod[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  const fits = (text: string): boolean => words.every(word => text.toLowerCase().includes(word))
  return mods
    .map(({ id, stories }) => ({
      id,
      stories: stories?.filter(({ name }) => fits(mods.length > 1 ? `${id} ${name}` : name)),
    }))
    .filter(({ id, stories }) => stories?.length || (mods.length > 1 && fits(id)))
}

export function StoryList(): ReactNode {
  const index = useStore(state => state.index)
  const current = useStore(({ scene }) => scene?.story.name)
  const [search, setSearch] = useState('')
  const ref = useRef<HTMLElement>(null)
  useEffect(() => void ref.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }), [current])
  const mods = matching(index?.mods ?? [], search)
  const isOne = index?.mods.length === 1

  return (
    <nav ref={ref} className="stories" aria-label="Stories">
      <WhileConnected>
        <label className="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search stories"
            placeholder="Search stories"
            value={search}
            onFocus={() => send({ type: 'list-stories' })}
            onChange={({ target }) => setSearch(target.value)}
            onKeyDown={({ key, nativeEvent }) => {
              if (key === 'Enter' && !nativeEvent.isComposing && mods[0])
                openStory(mods[0].id, mods[0].stories?.[0]?.name)
            }}
          />
        </label>
        <ul className="stories-list">
          {mods.map(({ id, stories = [] }) => {
            const isExpanded = id === index?.open || search !== ''
            return (
              <li key={id}>
                {!isOne && (
                  <button
                    type="button"
                    className="stories-mod"
                    aria-expanded={isExpanded}
                    onClick={() => openStory(id, undefined)}
                  >
                    <Icon name="chevron" />
                    <span>{id}</span>
                  </button>
                )}
                <ul>
                  {(isExpanded ? stories.slice(0, MOST_SHOWN) : []).map(({ name, origin }) => (
                    <li key={name}>
                      <button
                        type="button"
                        title={name}
                        aria-current={(id === index?.open && name === current) || undefined}
                        onClick={() => openStory(id, name)}
                      >
                        <span>{name}</span>
                        {origin === 'found' && <small aria-hidden>found</small>}
                      </button>
                    </li>
                  ))}
                  {isExpanded && stories.length > MOST_SHOWN && (
                    <li className="stories-rest">Search for the other {stories.length - MOST_SHOWN}.</li>
                  )}
                </ul>
              </li>
            )
          })}
          {mods.length === 0 && search !== '' && <li className="stories-rest">No story matches.</li>}
        </ul>
      </WhileConnected>
    </nav>
  )
}
