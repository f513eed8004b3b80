-- Writers take this lock before any table's, so a worker that was left running cannot deadlock the upgrade.
SELECT FROM log_head FOR UPDATE;

-- AlterTable
ALTER TABLE "items" ADD COLUMN     "isWriting" BOOLEAN NOT NULL DEFAULT false;
