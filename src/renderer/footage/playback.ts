import { useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Span } from '../../core/vision/tracking/take.ts'
import type { Picture, View } from '../../main/api/takes.ts'
import { api } from '../backend/client.ts'
import { reportFailure } from '../backend/messages.ts'

const TICK_MS = 33

export const wantsStillness = (): boolean => matchMedia('(prefers-reduced-motion)').matches

/** A time that runs through `span`, again and again, while `isPlaying`. */
export function useLoop({ start, end }: Span, isPlaying: boolean, first = start): [number, (time: number) => void] {
  const [time, setTime] = useState(first)
  useEffect(() => {
    if (!isPlaying) return undefined
    let last = performance.now()
    const timer = setInterval(() => {
      const step = (performance.now() - last) / 1000
      last = performance.now()
      setTime((before) => (before < start || before + step > end ? start : before + step))
    }, TICK_MS)
    return () => clearInterval(timer)
  }, [start, end, isPlaying])
  return [time, setTime]
}

/** A take's frame. One is asked for at a time, so playing skips frames rather than falling behind. */
export function useTakePicture(id: string, time: number, view: View): Picture | undefined {
  const [picture, setPicture] = useState<Picture>()
  const isAsking = useRef(false)
  const lastFault = useRef('')
  const wanted = useEffectEvent(() => ({ id, time, view }))
  useEffect(() => {
    async function catchUp(): Promise<void> {
      isAsking.current = true
      for (let asked = ''; asked !== JSON.stringify(wanted());) {
        asked = JSON.stringify(wanted())
        await api.takes.picture(wanted()).then(setPicture, (error: Error) => {
          if (error.message !== lastFault.current) reportFailure(error)
          lastFault.current = error.message
        })
      }
      isAsking.current = false
    }
    if (!isAsking.current) void catchUp()
  }, [id, time, view])
  return picture
}
