"use client";
import { useCallback, useState, type RefCallback } from "react";

/** Turns true, for good, once the element comes within a few screens of view. */
export function useIsNear(): [boolean, RefCallback<HTMLElement>] {
  const [isNear, setNear] = useState(false);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { rootMargin: "400% 0px" },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [isNear, ref];
}
