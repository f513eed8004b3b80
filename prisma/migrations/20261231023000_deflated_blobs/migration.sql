-- AlterTable
ALTER TABLE "blobs" ADD COLUMN     "is_deflated" BOOLEAN NOT NULL DEFAULT false;
