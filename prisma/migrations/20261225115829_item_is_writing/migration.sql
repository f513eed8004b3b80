-- AlterTable
ALTER TABLE "items" ADD COLUMN     "isWriting" BOOLEAN NOT NULL DEFAULT false;
