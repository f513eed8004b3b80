github:
  issue: { labels: [route:ready, agent001] }
verdict: { status: verified }
next: { transition: implement }
