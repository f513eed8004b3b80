-- CreateTable
CREATE TABLE "served_forge" (
    "id" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "url" TEXT,
    "is_from_browser" BOOLEAN NOT NULL,

    CONSTRAINT "served_forge_pkey" PRIMARY KEY ("id")
);

-- A database that was in use before this table existed is GitHub's.
INSERT INTO "served_forge" ("id", "kind", "url", "is_from_browser")
SELECT 1, 'github', NULL, false
WHERE EXISTS (SELECT 1 FROM "events") OR EXISTS (SELECT 1 FROM "secrets");
