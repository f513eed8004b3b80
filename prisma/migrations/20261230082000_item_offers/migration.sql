-- AlterTable
ALTER TABLE "items" ADD COLUMN     "offers" TEXT;
