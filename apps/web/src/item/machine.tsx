"use client";
import type { MachineView } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { Elapsed, When } from "@/text/time";
import { Loaded } from "@/ui/states";

const [WIDTH, HEIGHT, GAP] = [72, 30, 18];
const [ABOVE, BELOW] = [78, 66];

export function Machine({ item, isOver }: { item: string; isOver: boolean }): ReactNode {
  const query = useQuery(trpc.items.machine.queryOptions({ id: item }));
  return (
    <Loaded query={query}>
      {(machine) => (
        <>
          <figure className="card p-4">
            <div tabIndex={0} role="group" aria-label="State machine" className="overflow-x-auto">
              <Drawing {...machine} />
            </div>
            <figcaption className="text-xs text-soft">
              Its own moves are in colour. Those above the line go forward, those below go back. A person can
              also merge or close at any stage, and a start can find work already begun.
            </figcaption>
          </figure>
          <ol aria-label="Path" className="card divide-y text-[13px]">
            {machine.path.map(({ stage, at }, index, path) => (
              <li key={index} className="flex gap-3 px-4 py-2">
                <span className="w-4 text-right text-soft tabular-nums">{index + 1}</span>
                <span className="flex-1 font-medium">{words(stage)}</span>
                {(path[index + 1] || !isOver) && (
                  <span className="text-soft">
                    for <Elapsed from={at} to={path[index + 1]?.at} />
                  </span>
                )}
                <span className="w-16 text-right text-soft">
                  <When at={at} />
                </span>
              </li>
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}

const leftOf = (index: number): number => 1 + index * (WIDTH + GAP);

/** A line to the next stage; otherwise an arc, the higher the further it goes. */
function route(from: number, to: number): { d: string; x: number; y: number } {
  const x = (leftOf(from) + leftOf(to) + WIDTH) / 2;
  if (to === from + 1)
    return { d: `M${leftOf(from) + WIDTH},${HEIGHT / 2} H${leftOf(to) - 1}`, x, y: HEIGHT / 2 - 18 };
  const span = Math.min(Math.abs(to - from), 7);
  const [edge, way] = to > from ? [-1, -1] : [HEIGHT + 1, 1];
  const top = edge + way * (18 + span * 8);
  // Longer arcs meet a stage further from its near side, so that those which share it do not cross.
  const inset = way * (30 - span * 6);
  const [start, end] = [leftOf(from) + WIDTH / 2 - inset, leftOf(to) + WIDTH / 2 + inset];
  const y = edge + (top - edge) * 0.75 + (way > 0 ? 12 : -4);
  return { d: `M${start},${edge} C${start},${top} ${end},${top} ${end},${edge}`, x, y };
}

function Drawing({ stages, moves, path }: MachineView): ReactNode {
  const current = path.at(-1)?.stage ?? "";
  return (
    <svg
      role="img"
      aria-label={`Now at ${current}, by way of ${path.map(({ stage }) => stage).join(", ")}`}
      viewBox={`0 ${-ABOVE} ${leftOf(stages.length) - GAP + 1} ${ABOVE + HEIGHT + BELOW}`}
      className="w-full min-w-4xl text-[12px] font-medium"
      textAnchor="middle"
    >
      {Object.entries({ taken: "fill-accent", open: "fill-edge" }).map(([id, fill]) => (
        <marker
          key={id}
          id={id}
          markerUnits="userSpaceOnUse"
          markerWidth={7}
          markerHeight={8}
          refX={6}
          refY={4}
          orient="auto"
        >
          <path d="M0,0 L7,4 L0,8 Z" className={fill} />
        </marker>
      ))}
      {moves
        .toSorted((a, b) => a.times - b.times)
        .map(({ from, to, times }) => {
          const { d, x, y } = route(stages.indexOf(from), stages.indexOf(to));
          return (
            <g key={`${from} ${to}`}>
              <path
                d={d}
                fill="none"
                markerEnd={times > 0 ? "url(#taken)" : "url(#open)"}
                className={times > 0 ? "stroke-accent stroke-[1.75]" : "stroke-edge"}
              />
              {times > 1 && (
                <text x={x} y={y} className="fill-accent text-[11px]">
                  ×{times}
                </text>
              )}
            </g>
          );
        })}
      {stages.map((stage, index) => {
        const [box, text] =
          stage === current
            ? ["fill-solid stroke-solid", "fill-on-solid"]
            : path.some((one) => one.stage === stage)
              ? ["fill-accent/10 stroke-accent", "fill-accent"]
              : ["fill-card stroke-edge", "fill-soft"];
        return (
          <g key={stage} transform={`translate(${leftOf(index)})`}>
            <rect width={WIDTH} height={HEIGHT} rx={6} className={box} />
            <text x={WIDTH / 2} y={HEIGHT / 2} className={clsx(text, "[dominant-baseline:central]")}>
              {words(stage)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
